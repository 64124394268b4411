/** The recording of an eight-hour update, written as the page writes it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assess } from '../src/model/assessment/assess';
import type { FirstSeen } from '../src/model/assessment/assessment';
import { toCluster } from '../src/model/cluster/to-cluster';
import { countOf } from '../src/model/basics/collections';
import { BlockWriter, joinBlocks, unpackLines } from '../src/history/recording/blocks';
import { Encoder } from '../src/history/recording/encoder';
import { openRecording } from '../src/history/recording/recording';
import { Memo } from '../src/model/basics/memoize';
import { MB } from '../src/model/text/size';
import { HOUR, SECOND } from '../src/model/text/time';
import { inScratch } from './cli/files';
import { report, sideBySide, usageText } from './cli/measure';
import { eightHours } from './cluster/eight-hours';
import { LARGE } from './cluster/large-cluster';
import type { Row } from './row';

/** The SDK hands over a batch this often, and the page saves once a second. */
const INSTANTS = [0, 500];

function record(): Uint8Array {
  const blocks: Uint8Array[] = [];
  const writer = new BlockWriter((block) => blocks.push(block));
  const encoder = new Encoder();
  const memo = new Memo();
  let firstSeen: FirstSeen = new Map();
  for (const { second, now, snapshot } of eightHours()) {
    for (const offset of INSTANTS) {
      const assessment = assess(toCluster(snapshot, memo), now + offset, { firstSeen });
      const watched = second * SECOND + offset;
      for (const line of encoder.encode({ snapshot, assessment }, watched, watched === 0))
        if (line) writer.add(line);
      firstSeen = assessment.firstSeen;
    }
    writer.flush();
  }
  return joinBlocks(blocks);
}

function eightHoursRow(bytes: Uint8Array): Row {
  const openedAt = performance.now();
  const { timeline } = openRecording(bytes);
  const seconds = ((performance.now() - openedAt) / SECOND).toFixed(1);
  const updated = countOf(
    [...timeline.lanes.node.values()],
    ({ marks }) => marks.at(-1)?.state === 'updated',
  );
  if (updated !== LARGE.nodes) throw new Error(`Only ${updated} nodes ended updated in the recording.`);
  return {
    measure: 'The recording, with two instants a second',
    result: `${(bytes.length / MB).toFixed(1)} MB, which opens in ${seconds} s`,
    target: 'under 20 MB',
    met: bytes.length < 20 * MB,
  };
}

/** Nine such updates, each beginning as the one before ends. */
function threeDays(eightHours: Uint8Array): Uint8Array {
  const blocks: Uint8Array[] = [];
  const writer = new BlockWriter((block) => blocks.push(block));
  for (let round = 0; round < 9; round++) {
    const later = (time: string): string => String(Number(time) + round * (8 * HOUR + SECOND));
    for (const line of unpackLines(eightHours)) writer.add(line.replace(/\b\d{13}\b/g, later));
  }
  writer.flush();
  return joinBlocks(blocks);
}

export const recordingRows = (): Promise<Row[]> =>
  inScratch(async (folder) => {
    const bytes = record();
    const path = join(folder, 'three-days.jsonl.gz');
    writeFileSync(path, threeDays(bytes));
    const { usage, withEvidence } = await sideBySide(
      {
        usage: report(LARGE.nodes, path),
        withEvidence: report(LARGE.nodes, path, '--markdown', join(folder, 'evidence.md')),
      },
      1,
    );
    return [
      eightHoursRow(bytes),
      {
        measure: '`report` on three days of such recordings',
        result: usageText(usage),
        target: 'under 300 MB',
        met: usage.megabytes < 300,
      },
      {
        measure: 'The same with `--markdown`, which looks for incidents',
        result: usageText(withEvidence),
        target: 'under 300 MB',
        met: withEvidence.megabytes < 300,
      },
    ];
  });
