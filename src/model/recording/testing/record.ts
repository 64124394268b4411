import { assess } from '../../assess';
import { toCluster } from '../../cluster/to-cluster';
import type { Snapshot } from '../../snapshot';
import { english } from '../../text/translate';
import { BlockWriter, joinBlocks } from '../blocks';
import { Encoder } from '../encoder';
import { openRecording } from '../recording';

export interface Look {
  at: number;
  snapshot: Snapshot;
  gap?: boolean;
  /** The watcher's clock, which keeps pace with the cluster's unless given. */
  watched?: number;
}

/** Assesses as a watcher does, handing on what it has seen. */
export function observe(looks: readonly Look[]) {
  let firstSeen: ReadonlyMap<string, number> = new Map();
  return looks.map(({ at, snapshot, gap = false, watched = at }) => {
    const assessment = assess(toCluster(snapshot), at, { firstSeen });
    firstSeen = assessment.firstSeen;
    const builders = snapshot.objects.MachineOSConfig
      ? {}
      : { MachineOSConfig: { status: 'absent' as const } };
    return { observation: { snapshot, assessment, sources: builders }, watched, gap };
  });
}

/** One block for each look, and `ends` says where each stops. */
export function record(looks: readonly Look[]) {
  const sightings = observe(looks);
  const blocks: Uint8Array[] = [];
  const writer = new BlockWriter((block) => blocks.push(block));
  const encoder = new Encoder();
  const ends = sightings.map(({ observation, watched, gap }, index) => {
    for (const line of encoder.encode(observation, watched, gap || index === 0)) if (line) writer.add(line);
    writer.flush();
    return blocks.reduce((size, block) => size + block.length, 0);
  });
  return {
    bytes: joinBlocks(blocks),
    ends,
    assessments: sightings.map(({ observation }) => observation.assessment),
  };
}

export const recordingOf = (looks: readonly Look[]) => openRecording(record(looks).bytes);

export const checksOf = (looks: readonly Look[]) =>
  Object.fromEntries(
    recordingOf(looks)
      .timeline.checks(english)
      .map((check) => [check.id, check]),
  );
