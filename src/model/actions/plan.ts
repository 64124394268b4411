/** What each action would write, and what follows from it: pkg/controller/build/reconciler.go. */
import { CURRENT_BUILD_ANNOTATION, REBUILD_ANNOTATION } from '../api/keys';
import type { PodObject } from '../api/objects';
import type { Assessment, BuildProgress, PoolProgress } from '../assessment';
import { attemptState } from '../build-log/attempts';
import type { OSConfig } from '../cluster/types';
import { builderLog, isPodBuild, rebuildRemedy, restartBuilder, step } from '../findings/remedies';
import type { Remedy } from '../report';
import type { Translate } from '../text/translate';
import { actionLabel } from './labels';
import {
  findTarget,
  targetOf,
  type ActionRequest,
  type PatchOperation,
  type Target,
  type Write,
} from './request';

export interface Plan {
  consequences: string[];
  /** Null when there is nothing to do, or when one write cannot do it. */
  write: Write | null;
  confirm: string;
  /** The write only clears the way: the same request has a further step. */
  preparatory?: boolean;
  /** A pod whose log the write destroys. */
  losesLog?: PodObject;
  /** Commands for what one write cannot do. */
  commands?: Remedy;
}

type Draft = Omit<Plan, 'consequences' | 'confirm'> & {
  consequences: (string | false | null | undefined)[];
  confirm?: string;
};

const annotationPath = (key: string): string => `/metadata/annotations/${key.replace('/', '~1')}`;
const nothing = (reason: string): Draft => ({ consequences: [reason], write: null });

const lastLogOf = (build?: BuildProgress): PodObject | undefined =>
  build?.pods.findLast((pod) => attemptState(pod) !== 'waiting');

const rollout = (pool: PoolProgress, t: Translate): string =>
  pool.pool.paused
    ? t('Pool {{pool}} is paused, so its nodes wait until it is resumed.', { pool: pool.name })
    : t('Pool {{pool}} has {{count}} nodes, and updates {{slots}} at a time.', {
        pool: pool.name,
        count: pool.total,
        slots: pool.slots,
        defaultValue_one: 'Pool {{pool}} has {{count}} node.',
      });

function planRebuild(config: OSConfig, { builds, pools }: Assessment, t: Translate): Draft {
  const own = builds.filter(({ osConfig }) => osConfig?.name === config.name);
  const pool = pools.find(({ name }) => name === config.pool);
  const current = own.find((build) => build.current);
  const target = targetOf('MachineOSConfig', config);
  const named = own.find(({ name }) => name === config.currentBuildName);
  // The annotation replaces the build that the config names. Deleting a build also makes the operator start another.
  const byAnnotation = config.apiVersion === 'v1' && named && (current ?? named) === named;
  const doomed = byAnnotation ? named : current;
  if (!doomed) {
    return {
      ...nothing(t('The pool has no current build, so the operator would ignore a rebuild request.')),
      commands: step(t('See why the builder has started none, or restart it.'), builderLog, restartBuilder),
    };
  }
  if (isPodBuild(doomed.build)) {
    return {
      ...nothing(t('On this release a rebuild takes more than one change.')),
      commands: rebuildRemedy(config, doomed.build, t),
      losesLog: lastLogOf(doomed),
    };
  }
  if (byAnnotation && config.rebuildRequested) {
    return {
      consequences: [
        t(
          'An earlier request is still on the config. The operator acts only when the request appears, so a new one would be ignored.',
        ),
        t(
          'If you have only just asked, wait a minute. Otherwise remove it, which changes nothing else, and then confirm the rebuild.',
        ),
      ],
      write: { verb: 'patch', target, patch: [{ op: 'remove', path: annotationPath(REBUILD_ANNOTATION) }] },
      confirm: t('Remove the earlier request'),
      preparatory: true,
    };
  }
  const patch: PatchOperation[] = [
    { op: 'test', path: annotationPath(CURRENT_BUILD_ANNOTATION), value: doomed.name },
    { op: 'add', path: annotationPath(REBUILD_ANNOTATION), value: '' },
  ];
  return {
    consequences: [
      t('This deletes build {{name}} and its log, and starts a new build.', { name: doomed.name }),
      doomed.build.state === 'building' && t('That build is still running.'),
      pool?.state === 'degraded' &&
        t('The pool is degraded, and the operator starts no build until that is mended.'),
      !!pool?.total && t('When the new image is ready, every node of the pool drains and reboots into it.'),
      !!pool?.total && rollout(pool, t),
    ],
    write: byAnnotation
      ? { verb: 'patch', target, patch }
      : { verb: 'delete', target: targetOf('MachineOSBuild', doomed.build) },
    losesLog: lastLogOf(doomed),
  };
}

function planPause(pool: PoolProgress, target: Target, paused: boolean, t: Translate): Draft {
  if (pool.pool.paused === paused)
    return nothing(paused ? t('The pool is already paused.') : t('The pool is not paused.'));
  const waiting = pool.total - pool.updated;
  return {
    consequences: paused
      ? [
          t('No further node starts to update. A node that has begun carries on, and so do image builds.'),
          t('The pool receives no fixes and no new release until it is resumed.'),
          ['master', 'arbiter'].includes(pool.name) &&
            t('A cluster update cannot finish while this pool is paused.'),
        ]
      : [
          waiting > 0
            ? t(
                '{{count}} nodes are not updated. They start as soon as their update is ready, {{slots}} at a time, and most updates drain and reboot a node.',
                {
                  count: waiting,
                  slots: pool.slots,
                  defaultValue_one:
                    '{{count}} node is not updated. It starts as soon as its update is ready, and most updates drain and reboot a node.',
                },
              )
            : t('No node is waiting now. Later changes roll out as they come.'),
        ],
    write: { verb: 'patch', target, patch: [{ op: 'add', path: '/spec/paused', value: paused }] },
  };
}

function planDeleteBuild(build: BuildProgress, target: Target, t: Translate): Draft {
  return {
    consequences: [
      !isPodBuild(build.build)
        ? t('This deletes the build with its Job, pods and logs.')
        : t('This deletes the build’s record. Its pod stays until you delete that too.'),
      target.apiVersion === 'v1' &&
        build.build.image &&
        (build.osConfig
          ? t(
              'The operator also tries to delete its image from the registry, unless a node of the pool uses it.',
            )
          : t('The operator also tries to delete its image from the registry.')),
      build.current &&
        t('It is the pool’s current build: the pool cannot finish until another has succeeded.'),
    ],
    write: { verb: 'delete', target },
    losesLog: lastLogOf(build),
  };
}

function planDeleteConfig(config: OSConfig, { builds, pools }: Assessment, t: Translate): Draft {
  const own = builds.filter(({ osConfig }) => osConfig?.name === config.name);
  const pool = pools.find(({ name }) => name === config.pool);
  // Without Nodes to look at, assume that they run the image.
  const layered = pool?.nodes.length
    ? pool.nodes.some(({ node }) => node.currentImage ?? node.desiredImage)
    : !!pool?.total;
  const bare = config.apiVersion === 'v1alpha1' && own.every(({ build }) => isPodBuild(build));
  let nodes = t(
    'No node runs one of its images, so none reboots for this. An update that was waiting for an image goes ahead without it.',
  );
  if (layered && bare)
    nodes = t(
      'On 4.17 a node cannot go back to the stock image: every node that runs the custom image becomes degraded. On later releases each drains and reboots.',
    );
  else if (layered)
    nodes = t(
      'Every node that runs the custom image drains and reboots into the stock image, and loses what the Containerfile added.',
    );
  return {
    consequences: [
      nodes,
      layered && pool && rollout(pool, t),
      bare
        ? t('Its current build is deleted too. Older builds are left behind.')
        : t('Its builds and their logs are deleted too.'),
      config.apiVersion === 'v1' && t('The operator also tries to delete their images from the registry.'),
    ],
    write: { verb: 'delete', target: targetOf('MachineOSConfig', config) },
    losesLog: lastLogOf(own.find(({ current }) => current)),
  };
}

function draft({ type, target }: ActionRequest, assessment: Assessment, t: Translate): Draft | undefined {
  const { cluster, pools, builds } = assessment;
  const present = findTarget(cluster, target.kind, target.name);
  if (present && target.uid && present.uid !== target.uid) return nothing(replacedMessage(target, t));
  const named = ({ name }: { name: string }): boolean => name === target.name;
  const build = target.kind === 'MachineOSBuild' ? builds.find(named) : undefined;
  const config = target.kind === 'MachineOSConfig' ? cluster.osConfigs?.find(named) : build?.osConfig;
  const pool = pools.find(named);
  const pod = cluster.pods?.find(({ metadata }) => named(metadata));
  switch (type) {
    case 'rebuild':
      if (build && !build.current)
        return nothing(t('Only a pool’s current build can be rebuilt, and this is not it.'));
      return config ? planRebuild(config, assessment, t) : undefined;
    case 'pause-pool':
    case 'resume-pool':
      return pool && planPause(pool, target, type === 'pause-pool', t);
    case 'delete-build':
      return build && planDeleteBuild(build, target, t);
    case 'delete-config':
      return config ? planDeleteConfig(config, assessment, t) : undefined;
    case 'delete-pod':
      return (
        pod && {
          consequences: [
            t('This deletes the pod and its log. No node is affected.'),
            attemptState(pod) === 'running' && t('It is still building, and that attempt is lost.'),
          ],
          write: { verb: 'delete', target },
          losesLog: pod,
        }
      );
  }
}

export const goneMessage = ({ kind, name }: Pick<Target, 'kind' | 'name'>, t: Translate): string =>
  t('{{kind}} {{name}} no longer exists. Nothing was changed.', { kind, name });

export const replacedMessage = ({ kind, name }: Pick<Target, 'kind' | 'name'>, t: Translate): string =>
  t('{{kind}} {{name}} has been replaced by another of the same name. Nothing was changed.', { kind, name });

export function planAction(request: ActionRequest, assessment: Assessment, t: Translate): Plan {
  const plan = draft(request, assessment, t) ?? nothing(goneMessage(request.target, t));
  return {
    ...plan,
    confirm: plan.confirm ?? actionLabel(request.type, t),
    consequences: plan.consequences.filter((text): text is string => !!text),
  };
}
