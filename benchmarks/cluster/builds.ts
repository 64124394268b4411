import {
  CURRENT_BUILD_ANNOTATION,
  MCO_GROUP,
  mcoKey,
  POOL_LABEL,
  RENDERED_CONFIG_LABEL,
} from '../../src/model/api/keys';
import type { BuildObject, OSConfigObject } from '../../src/model/api/objects';
import {
  ago,
  condition,
  hash,
  head,
  IMAGE_REPOSITORY,
  layeredImage,
  NEW_RELEASE,
  OLD_RELEASE,
  renderedName,
  type PoolPlan,
} from './parts';

/** The config of a pool's build, counting back from the newest. */
const configOf = (pool: string, age: number): string =>
  renderedName(pool, [NEW_RELEASE, OLD_RELEASE][age] ?? `earlier-${age}`);

const buildName = (pool: string, age: number): string => `${pool}-${hash(`build-${pool}-${age}`, 32)}`;

export function largeOSConfig({ name }: PoolPlan): OSConfigObject {
  const build = buildName(name, 0);
  const config = {
    ...head('MachineOSConfig', { name, generation: 1, annotations: { [CURRENT_BUILD_ANNOTATION]: build } }),
    spec: {
      machineConfigPool: { name },
      imageBuilder: { imageBuilderType: 'Job' },
      renderedImagePushSecret: { name: 'push-secret' },
      renderedImagePushSpec: `${IMAGE_REPOSITORY}:latest`,
      containerFile: [
        { containerfileArch: 'NoArch', content: 'FROM configs AS final\nRUN dnf install -y tree\n' },
      ],
    },
    status: {
      observedGeneration: 1,
      currentImagePullSpec: layeredImage(configOf(name, 0)),
      machineOSBuild: { group: MCO_GROUP, resource: 'machineosbuilds', name: build },
    },
  };
  return config;
}

export function largeBuild({ name: pool }: PoolPlan, age: number): BuildObject {
  const [name, config] = [buildName(pool, age), configOf(pool, age)];
  const [start, end] = [ago(60 + age * 2000), ago(51 + age * 2000)];
  const labels = { [mcoKey('machine-os-config')]: pool, [POOL_LABEL]: pool, [RENDERED_CONFIG_LABEL]: config };
  return {
    ...head('MachineOSBuild', { name, labels, creationTimestamp: start }),
    spec: {
      machineOSConfig: { name: pool },
      machineConfig: { name: config },
      renderedImagePushSpec: `${IMAGE_REPOSITORY}:${name}`,
    },
    status: {
      buildStart: start,
      buildEnd: end,
      digestedImagePushSpec: layeredImage(config),
      conditions: ['Prepared', 'Building', 'Failed', 'Interrupted', 'Succeeded'].map((type) =>
        condition(type, type === 'Succeeded', end),
      ),
    },
  };
}
