import { mcoKey } from '../../src/model/api/keys';
import type { NodeObject } from '../../src/model/api/objects';
import { ago, condition, hash, head, INSTALLED, releaseImage, type PoolPlan } from './parts';
import { atStage, CORDONED, DONE, WAITING, type Machine } from './stages';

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

const DAEMON_ANNOTATIONS = {
  [mcoKey('controlPlaneTopology')]: 'HighlyAvailable',
  [mcoKey('lastObservedServerCAAnnotation')]: 'false',
  [mcoKey('lastSyncedControllerConfigResourceVersion')]: '15423',
  [mcoKey('reason')]: '',
};

/** About 15 kB as YAML. */
function newNode(pool: PoolPlan, index: number): NodeObject {
  const name = `${pool.name}-${String(index).padStart(4, '0')}`;
  const address = `10.0.${index >> 8}.${index & 255}`;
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
  const annotations = { ...networkAnnotations(name, address), ...DAEMON_ANNOTATIONS };
  const node = {
    ...head('Node', { name, labels, annotations }),
    spec: { providerID: `example:///region-1/i-${hash(name, 17)}` } as NodeObject['spec'],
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
        condition('Ready', true, INSTALLED, 'kubelet is posting ready status'),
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

/** A pool's nodes as its plan has them: the first are done, the next are draining, and the rest wait. */
export const machinesOf = (pool: PoolPlan): Required<Machine>[] =>
  Array.from({ length: pool.size }, (_, index) => {
    const waiting = atStage({ pool, stage: WAITING, node: newNode(pool, index) }, WAITING, INSTALLED);
    if (index < pool.updated)
      return atStage(atStage(waiting, CORDONED, ago(50)), DONE, ago(3 + (index % 45)));
    return index < pool.updated + pool.working ? atStage(waiting, CORDONED, ago(2)) : waiting;
  });
