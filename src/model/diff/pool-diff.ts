/** The answer to "why are my nodes rebooting?". `PoolDiff` is the public JSON, and holds no digest. */
import { compareText, unique } from '../basics/collections';
import type { Translate } from '../text/translate';
import { UserError } from '../basics/user-error';
import { compareParts, disruptionOf, imageChange, needsNewImage, type Change } from './changes';
import { worstOf, type Disruption } from './disruption';
import { lastChangeOf, weigh, type Evidence, type LastChange, type Move } from './last-change';
import type { Authorship } from './outline';
import { IGNITION_KINDS, type ConfigPart } from './parts';
import { sourceNames, sourcesOf } from './pool-sources';
import { policyNotes, readCircumstances, whyRenderedUnread, type ConfigReader } from './reading';
import { rulesOf } from './release-rules';
import { isPending, type Rollout } from './rollout';

export interface Source extends Authorship {
  name: string;
  /** Null when it was in both configs, or when that is not known. */
  change: 'added' | 'removed' | null;
}

export interface PoolDiff {
  schemaVersion: 1;
  pool: string;
  /** What nodes have before them, what they took last, or two configs that the user chose. */
  scope: 'pending' | 'last' | 'chosen';
  from: string | null;
  to: string;
  fromRelease: string | null;
  toRelease: string | null;
  disruption: Disruption;
  /** Null unless the scope is `last`. */
  evidence: Evidence | null;
  /** Why the operator refuses the new config. */
  refusals: string[];
  changes: Change[];
  sources: Source[];
  notes: string[];
}

export interface Choice {
  from?: string;
  to?: string;
  /** The nodes' last move, where a history has it. */
  watched?: Move | null;
}

const NO_AUTHOR: Authorship = { owner: null, tool: null, writtenAt: null, createdAt: null };

function imageAhead(
  { image, target, builtImages, release, osConfig, awaitsBuilder }: Rollout,
  { from, to }: Pick<PoolDiff, 'from' | 'to'>,
  changes: readonly Change[],
): Rollout['image'] {
  const needsOne = !rulesOf(release).reusesImage || needsNewImage(changes);
  if (to === target && image && (needsOne || !awaitsBuilder || from === to)) return image;
  const [old, next] = [builtImages[from ?? ''], builtImages[to]];
  if (old && next) return old === next ? null : { change: 'changed', name: next };
  return osConfig && needsOne && from !== to ? { change: 'changed', name: next ?? osConfig } : null;
}

function imageBehind({ builtImages }: Rollout, last: LastChange, to: string): Rollout['image'] {
  if (last.image || last.evidence) return last.image;
  const [old, next] = [builtImages[last.from ?? ''], builtImages[to]];
  return old && next && old !== next ? { change: 'changed', name: next } : null;
}

function caveats(
  { scope, from, to, evidence, disruption, changes }: Omit<PoolDiff, 'notes'>,
  { leaving, release, imageUnseen }: Rollout,
  t: Translate,
): string[] {
  const others = scope === 'pending' ? leaving.filter((name) => name !== from) : [];
  const isGuessed = evidence !== null && evidence !== 'history' && from !== null && from !== to;
  const isUnexplained = disruption === 'reboot' && !changes.some((change) => change.disruption === 'reboot');
  return [
    ...policyNotes(changes, release, t),
    others.length > 0 &&
      t('Some nodes run {{names}}, and their change differs.', { names: others.join(', ') }),
    imageUnseen &&
      !changes.some(({ kind }) => kind === 'layered-image') &&
      t('The pool’s MachineOSConfig or its builds are missing, so a change of its image would not show.'),
    isUnexplained &&
      t('The MachineConfigNodes show a reboot, though nothing that is listed here calls for one.'),
    evidence === 'nodes-stayed-ready' && t('Every node has been Ready since before this change.'),
    isGuessed &&
      t(
        'The cluster does not record which config came before. This is the newest other one that lasted long enough to roll out, judged by today’s policy.',
      ),
  ].filter((note) => note !== false);
}

export async function diffPool(
  rollout: Rollout,
  reader: ConfigReader,
  choice: Choice,
  t: Translate,
): Promise<PoolDiff> {
  const { pool, target, leaving } = rollout;
  const to = choice.to ?? target;
  if (!to) throw new UserError(t('Pool {{pool}} has no rendered config yet.', { pool }));
  const [listing, circumstances] = await Promise.all([reader.list(), readCircumstances(rollout, reader)]);
  const all = listing ?? [];
  const absent = unique([choice.from, choice.to]).find((name) =>
    listing?.every((config) => config.name !== name),
  );
  if (absent) throw new UserError(t('There is no MachineConfig named {{name}}.', { name: absent }));

  const running = leaving[0] ?? target;
  const isLast = !choice.from && running === to && !(isPending(rollout) && to === target);
  const last = isLast ? lastChangeOf(rollout, to, all, choice.watched) : null;
  const from = choice.from ?? (last ? last.from : running);
  const scope = last ? 'last' : choice.from || to !== target ? 'chosen' : 'pending';
  const names = sourceNames(rollout, from, to, all);
  const isCompared = from !== null && from !== to;
  const bodies = await Promise.all(
    (isCompared ? unique([from, to, ...names.present, ...names.dropped]) : []).map((name) =>
      reader.get(name),
    ),
  );
  const configs = new Map(unique([...all, ...bodies]).map((config) => [config.name, config]));
  const [before, after] = [configs.get(from ?? ''), configs.get(to)];
  const sources = sourcesOf(names, configs, (isCompared && before?.authorship.createdAt) || null);

  const unread = isCompared
    ? [...whyRenderedUnread(from, before, t), ...whyRenderedUnread(to, after, t)]
    : [];
  if (from === null && !after)
    unread.push(t('The MachineConfigs are missing or may not be listed, so the last change is not known.'));
  const comparable = (parts: ConfigPart[] | null | undefined): ConfigPart[] =>
    (before?.parts && after?.parts ? (parts ?? []) : []).filter(
      ({ kind }) => unread.length === 0 || !IGNITION_KINDS.includes(kind),
    );
  const compared = compareParts(
    comparable(before?.parts),
    comparable(after?.parts),
    sources,
    circumstances,
    t,
  );
  const image = last ? imageBehind(rollout, last, to) : imageAhead(rollout, { from, to }, compared.changes);
  const changes = [...(image ? [imageChange(image)] : []), ...compared.changes];
  const { refusals } = compared;
  const calledFor = worstOf([disruptionOf({ changes, refusals }), unread.length > 0 ? 'unknown' : 'none']);
  const isFirst = from === null && changes.length === 0 && !rollout.traces?.rebooted && !rollout.imageUnseen;

  // Where no body shows the cause, whatever was written after the old config was rendered is a suspect.
  const isUnexplained = unread.length > 0 || compared.changes.some(({ source }) => !source);
  const involved = unique([
    ...names.added,
    ...names.dropped,
    ...changes.map(({ source }) => source),
    ...(isUnexplained ? sources.fresh.map(({ name }) => name) : []),
  ]);
  const diff: Omit<PoolDiff, 'notes'> = {
    schemaVersion: 1,
    pool,
    scope,
    from,
    to,
    fromRelease: before?.release ?? null,
    toRelease: after?.release ?? null,
    ...(last && !isFirst
      ? weigh(calledFor, last, rollout.traces)
      : { disruption: calledFor, evidence: null }),
    refusals,
    changes,
    sources: involved.sort(compareText).map((name) => ({
      name,
      change: names.added.includes(name) ? 'added' : names.dropped.includes(name) ? 'removed' : null,
      ...(configs.get(name)?.authorship ?? NO_AUTHOR),
    })),
  };
  return { ...diff, notes: [...unread, ...caveats(diff, rollout, t)] };
}
