import { CORDON_TAINT, mcoKey } from '../src/model/api/keys';
import type { NodeObject } from '../src/model/api/objects';
import {
  ago,
  condition,
  hash,
  head,
  INSTALLED,
  layeredImage,
  NEW_RELEASE,
  OLD_RELEASE,
  releaseImage,
  renderedName,
  type PoolPlan,
} from './large-cluster-parts';

const RESOURCES = {
  cpu: '16',
  'ephemeral-storage': '125238252Ki',
  'hugepages-1Gi': '0',
  'hugepages-2Mi': '0',
  memory: '65047260Ki',
  pods: '250',
};

/** The kubelet reports its 50 largest images. */
const IMAGES = Array.from({ length: 50 }, (_, index) => ({
  names: [
    releaseImage(`image-${index}`),
    ...(index % 2 ? [] : [`registry.example.com/workloads/service-${index}:v${index}.0`]),
  ],
  sizeBytes: 2_000_000_000 - index * 31_000_017,
}));

function networkAnnotations(name: string, address: string): Record<string, string> {
  const gateway = {
    mode: 'shared',
    'interface-id': `br-ex_${name}`,
    'mac-address': hash(name, 12).replace(/(..)(?=.)/g, '$1:'),
    'ip-addresses': [`${address}/16`],
    'next-hops': ['10.0.0.1'],
    'node-port-enable': 'true',
    'vlan-id': '0',
  };
  return {
    'csi.volume.kubernetes.io/nodeid': JSON.stringify({ 'disk.csi.example.com': `i-${hash(name, 17)}` }),
    'k8s.ovn.org/host-cidrs': JSON.stringify([`${address}/16`]),
    'k8s.ovn.org/l3-gateway-config': JSON.stringify({ default: gateway }),
    'k8s.ovn.org/network-ids': '{"default":"0"}',
    'k8s.ovn.org/node-chassis-id': hash(name, 36),
    'k8s.ovn.org/node-gateway-router-lrp-ifaddr': '{"ipv4":"100.64.0.2/16"}',
    'k8s.ovn.org/node-primary-ifaddr': JSON.stringify({ ipv4: `${address}/16` }),
    'k8s.ovn.org/node-subnets': '{"default":["10.128.0.0/23"]}',
    'k8s.ovn.org/node-transit-switch-port-ifaddr': '{"ipv4":"100.88.0.2/16"}',
    'k8s.ovn.org/zone-name': name,
    'machine.openshift.io/machine': `openshift-machine-api/${name}`,
    'volumes.kubernetes.io/controller-managed-attach-detach': 'true',
  };
}

function updateAnnotations(pool: PoolPlan, done: boolean, working: boolean): Record<string, string> {
  const current = renderedName(pool.name, done ? NEW_RELEASE : OLD_RELEASE);
  const desired = working ? renderedName(pool.name, NEW_RELEASE) : current;
  const values = {
    controlPlaneTopology: 'HighlyAvailable',
    currentConfig: current,
    desiredConfig: desired,
    ...(pool.builds > 0 && { currentImage: layeredImage(current), desiredImage: layeredImage(desired) }),
    desiredDrain: `${working ? 'drain' : 'uncordon'}-${desired}`,
    lastAppliedDrain: `uncordon-${current}`,
    lastObservedServerCAAnnotation: 'false',
    lastSyncedControllerConfigResourceVersion: '15423',
    reason: '',
    state: working ? 'Working' : 'Done',
  };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [mcoKey(key), value]));
}

/** About 15 kB as YAML. */
export function largeNode(pool: PoolPlan, index: number): NodeObject {
  const name = `${pool.name}-${String(index).padStart(4, '0')}`;
  const address = `10.0.${index >> 8}.${index & 255}`;
  const done = index < pool.updated;
  const working = !done && index < pool.updated + pool.working;
  const labels = {
    'beta.kubernetes.io/arch': 'amd64',
    'beta.kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    ...(pool.name !== 'master' && { 'node-role.kubernetes.io/worker': '' }),
    [`node-role.kubernetes.io/${pool.name}`]: '',
    'node.kubernetes.io/instance-type': 'standard-16',
    'node.openshift.io/os_id': 'rhcos',
    'topology.kubernetes.io/region': 'region-1',
    'topology.kubernetes.io/zone': `region-1${'abc'[index % 3]}`,
  };
  const annotations = { ...networkAnnotations(name, address), ...updateAnnotations(pool, done, working) };
  const cordon = {
    unschedulable: true,
    taints: [{ key: CORDON_TAINT, effect: 'NoSchedule', timeAdded: ago(2) }],
  };
  const node = {
    ...head('Node', { name, labels, annotations }),
    spec: { providerID: `example:///region-1/i-${hash(name, 17)}`, ...(working && cordon) },
    status: {
      addresses: [
        { address, type: 'InternalIP' },
        { address: name, type: 'Hostname' },
      ],
      allocatable: RESOURCES,
      capacity: RESOURCES,
      conditions: [
        condition('MemoryPressure', false, INSTALLED, 'kubelet has sufficient memory available'),
        condition('DiskPressure', false, INSTALLED, 'kubelet has no disk pressure'),
        condition('PIDPressure', false, INSTALLED, 'kubelet has sufficient PID available'),
        condition('Ready', true, done ? ago(3 + (index % 45)) : INSTALLED, 'kubelet is posting ready status'),
      ].map((each) => ({ ...each, lastHeartbeatTime: ago(index % 5) })),
      daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
      images: IMAGES,
      nodeInfo: {
        architecture: 'amd64',
        bootID: hash(`boot-${name}`, 36),
        containerRuntimeVersion: 'cri-o://1.33.4',
        kernelVersion: '5.14.0-570.el9.x86_64',
        kubeProxyVersion: '',
        kubeletVersion: 'v1.33.5',
        machineID: hash(`machine-${name}`, 32),
        operatingSystem: 'linux',
        osImage: 'Red Hat Enterprise Linux CoreOS 9.6',
        systemUUID: hash(`system-${name}`, 36),
      },
    },
  };
  return node;
}
