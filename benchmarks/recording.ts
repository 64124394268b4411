import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { assess } from '../src/model/assess';
import type { FirstSeen } from '../src/model/assessment';
import { toCluster } from '../src/model/cluster/to-cluster';
import { BlockWriter } from '../src/model/recording/blocks';
import { Decoder } from '../src/model/recording/decoder';
import { Encoder } from '../src/model/recording/encoder';
import { openRecording } from '../src/model/recording/recording';
import { SECOND } from '../src/model/text/time';
import { FACT_TABLES } from '../src/model/timeline/facts';
import { Timeline } from '../src/model/timeline/timeline';
import { eightHours, SECONDS } from './cluster/eight-hours';
import type { Row } from './row';
import { MB } from '../src/model/text/size';

const NODES = 2000;
/** As often as the page probes. Every change is still seen, because a node's stages lie further apart. */
const SECONDS_APART = 10;
const megabytes = (bytes: number): string => (bytes / MB).toFixed(1);

function settledHeap(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed;
}

/** Does what the page does with each view. */
export function recordingRows(): Row[] {
  // Outside the heap, as the page's are in IndexedDB and the recorder's on disk.
  const file = Buffer.alloc(100 * MB);
  let size = 0;
  const writer = new BlockWriter((block) => {
    file.set(block, size);
    size += block.length;
  });
  const [encoder, decoder, timeline] = [new Encoder(), new Decoder(FACT_TABLES), new Timeline()];
  const heap: number[] = [];
  let firstSeen: FirstSeen = new Map();
  for (const { second, now, snapshot } of eightHours(NODES)) {
    if (second % SECONDS_APART) continue;
    const assessment = assess(toCluster(snapshot), now, { firstSeen });
    firstSeen = assessment.firstSeen;
    for (const line of encoder.encode({ snapshot, assessment }, second * SECOND, second === 0)) {
      if (!line) continue;
      writer.add(line);
      const frame = decoder.read(line);
      if (frame) timeline.add(frame);
    }
    writer.flush();
    if (second > 0 && second % (SECONDS / 4) === 0) heap.push(settledHeap());
  }

  const openedAt = performance.now();
  const recording = openRecording(file.subarray(0, size));
  const seconds = ((performance.now() - openedAt) / SECOND).toFixed(1);
  const updated = [...recording.timeline.lanes.node.values()].filter(
    ({ marks }) => marks.at(-1)?.state === 'updated',
  );
  if (updated.length !== NODES)
    throw new Error(`Only ${updated.length} nodes ended updated in the recording.`);
  const [, halfWay = 0, , end = 0] = heap;
  return [
    {
      measure: 'An eight-hour update of 2,000 nodes: heap after 2, 4, 6 and 8 hours',
      result: `${heap.map(megabytes).join(', ')} MB`,
      target: 'levels off: under 10% more in the second half',
      met: end < halfWay * 1.1,
    },
    {
      measure: `The same: its recording, with an instant every ${SECONDS_APART} s`,
      result: `${megabytes(size)} MB, which opens in ${seconds} s`,
      target: 'under 20 MB',
      met: size < 20 * MB,
    },
  ];
}
