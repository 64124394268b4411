import type {
  ConditionObject,
  ContainerStatus,
  Kind,
  LabelSelector,
  Metadata,
  ObjectOfKind,
  OSConfigObject,
} from './objects';

/** `prose` is free text, which may hold a credential. A type that ends in `!` must be present. */
type TextType = 'text' | 'text!' | 'prose' | 'time' | 'status!';
type MapType = 'labels' | 'annotations' | 'proseMap';
export type FieldType = TextType | MapType | 'count' | 'integer' | 'countOrPercent' | 'flag' | 'dropped';

export type Shape = FieldType | readonly [Shape] | { readonly [field: string]: Shape };

/** Makes the compiler demand an entry, of a fitting type, for each field in objects.ts. */
type ShapeOf<T> = [T] extends [string]
  ? TextType
  : [T] extends [number]
    ? 'count' | 'integer'
    : [T] extends [boolean]
      ? 'flag'
      : [T] extends [number | string]
        ? 'countOrPercent'
        : T extends (infer Item)[]
          ? readonly [ShapeOf<Item>]
          : string extends keyof T
            ? MapType
            : { [Field in keyof T]-?: ShapeOf<NonNullable<T[Field]>> | 'dropped' };

const named = { name: 'text' } as const;

const metadata: ShapeOf<Metadata> = {
  name: 'text!',
  namespace: 'text',
  uid: 'text',
  resourceVersion: 'text',
  generation: 'count',
  creationTimestamp: 'time',
  deletionTimestamp: 'time',
  labels: 'labels',
  annotations: 'annotations',
  ownerReferences: [{ apiVersion: 'text', kind: 'text', name: 'text', uid: 'text' }],
};

const conditions: ShapeOf<ConditionObject[]> = [
  {
    type: 'text!',
    status: 'status!',
    reason: 'prose',
    message: 'prose',
    lastTransitionTime: 'time',
    // It changes every few minutes on every node, and says nothing about an update.
    lastHeartbeatTime: 'dropped',
  },
];

const selector: ShapeOf<LabelSelector> = {
  matchLabels: 'labels',
  matchExpressions: [{ key: 'text!', operator: 'text!', values: ['text'] }],
};

const configuration = { name: 'text', source: [{ kind: 'text', name: 'text' }] } as const;

const buildInputs = {
  imageBuilder: { imageBuilderType: 'text' },
  baseImagePullSecret: named,
  renderedImagePushSecret: named,
  containerFile: [{ containerfileArch: 'text', content: 'prose' }],
} as const satisfies Partial<ShapeOf<NonNullable<OSConfigObject['spec']>>>;

const containerStatuses: ShapeOf<ContainerStatus[]> = [
  {
    name: 'text!',
    state: {
      waiting: { reason: 'prose', message: 'prose' },
      running: { startedAt: 'time' },
      terminated: {
        exitCode: 'integer',
        reason: 'prose',
        message: 'prose',
        startedAt: 'time',
        finishedAt: 'time',
      },
    },
  },
];

/** The fields of objects.ts as data, for `slim`. */
export const FIELDS: { [K in Kind]: ShapeOf<Omit<ObjectOfKind[K], 'apiVersion' | 'kind'>> } = {
  ClusterVersion: {
    metadata,
    status: {
      history: [
        { version: 'text', image: 'text', state: 'text', startedTime: 'time', completionTime: 'time' },
      ],
      conditions,
    },
  },
  ClusterOperator: {
    metadata,
    status: { versions: [{ name: 'text', version: 'text' }], extension: 'proseMap', conditions },
  },
  MachineConfigPool: {
    metadata,
    spec: { configuration, nodeSelector: selector, paused: 'flag', maxUnavailable: 'countOrPercent' },
    status: {
      configuration,
      observedGeneration: 'count',
      machineCount: 'count',
      updatedMachineCount: 'count',
      readyMachineCount: 'count',
      unavailableMachineCount: 'count',
      degradedMachineCount: 'count',
      conditions,
    },
  },
  MachineConfig: { metadata },
  Node: {
    metadata,
    spec: { unschedulable: 'flag', taints: [{ key: 'text', effect: 'text', timeAdded: 'time' }] },
    status: { conditions },
  },
  MachineConfigNode: {
    metadata,
    spec: { node: named, pool: named, configVersion: { desired: 'text' } },
    status: { configVersion: { current: 'text', desired: 'text' }, conditions },
  },
  MachineOSConfig: {
    metadata,
    spec: {
      ...buildInputs,
      machineConfigPool: named,
      renderedImagePushSpec: 'text',
      buildInputs: { ...buildInputs, renderedImagePushspec: 'text' },
      buildOutputs: { currentImagePullSecret: named },
    },
    status: {
      observedGeneration: 'count',
      currentImagePullSpec: 'text',
      currentImagePullspec: 'text',
      machineOSBuild: named,
    },
  },
  MachineOSBuild: {
    metadata,
    spec: {
      machineOSConfig: named,
      machineConfig: named,
      desiredConfig: named,
      renderedImagePushSpec: 'text',
      renderedImagePushspec: 'text',
    },
    status: {
      buildStart: 'time',
      buildEnd: 'time',
      digestedImagePushSpec: 'text',
      finalImagePullspec: 'text',
      builder: { job: named },
      builderReference: { buildPod: named },
      conditions,
    },
  },
  Job: {
    metadata,
    spec: { backoffLimit: 'count' },
    status: { active: 'count', succeeded: 'count', failed: 'count', completionTime: 'time', conditions },
  },
  Pod: {
    metadata: { ...metadata, finalizers: ['text'] },
    spec: { nodeName: 'text', containers: [named], initContainers: [named] },
    status: {
      phase: 'text',
      reason: 'prose',
      message: 'prose',
      conditions,
      containerStatuses,
      initContainerStatuses: containerStatuses,
    },
  },
  PodDisruptionBudget: {
    metadata,
    spec: { selector, minAvailable: 'countOrPercent', maxUnavailable: 'countOrPercent' },
    status: {
      disruptionsAllowed: 'count',
      currentHealthy: 'count',
      desiredHealthy: 'count',
      expectedPods: 'count',
    },
  },
};
