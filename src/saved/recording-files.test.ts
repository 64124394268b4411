import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../history/recording/format';
import { openRecording } from '../history/recording/recording';
import { observe, type TimedSnapshot } from '../history/recording/testing/record';
import { HOUR, MINUTE, SECOND } from '../model/text/time';
import { scenarioNamed } from '../scenarios/library';
import { Recorder } from '../watch/recorder';
import { RecordingFiles } from './recording-files';

const { steps } = scenarioNamed('update-with-build');
let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'recording-'))));
afterEach(() => {
  rmSync(folder, { recursive: true });
  jest.restoreAllMocks();
});

async function write(moments: readonly TimedSnapshot[]) {
  const paths = [join(folder, 'update.jsonl.gz')];
  const onNextFile = (path: string) => paths.push(path);
  const onFailure = jest.fn();
  const files = new RecordingFiles(paths[0]!, { overwrite: false, onNextFile });
  const recorder = new Recorder((part, block) => files.append(part, block), { onFailure });
  for (const sighting of observe(moments)) {
    await recorder.add(sighting);
    // As the second between two saves would.
    if (moments === steps) await recorder.flush();
  }
  await recorder.flush();
  expect(onFailure).not.toHaveBeenCalled();
  return paths.map((path) => openRecording(readFileSync(path)));
}

test('quiet time costs an instant in 30 s, and its end is kept before a gap and at the close', async () => {
  const { at, snapshot } = steps[0]!;
  const seconds = [0, 3, 6, 30, 33, 36, 100, 103, 106];
  const [recording] = await write(
    seconds.map((second) => ({ at: at + second * SECOND, snapshot, gap: second === 100 })),
  );
  expect(recording!.frames.map((frame) => (frame.at - at) / SECOND)).toEqual([0, 30, 36, 100, 106]);
  expect(recording!.timeline.gaps).toEqual([{ from: at + 36 * SECOND, to: at + 100 * SECOND }]);
});

test.each([
  ['fileBytes', 20_000],
  ['textBytes', 120_000],
  ['lines', 250],
  ['copies', 3000],
] as const)('goes on in another file before the limit on %s, and loses no instant', async (limit, value) => {
  jest.replaceProperty(LIMITS, limit, value);
  const recordings = await write(steps);
  expect(readdirSync(folder)).toContain('update-2.jsonl.gz');
  expect(recordings.flatMap(({ frames }) => frames.map(({ at }) => at))).toEqual(steps.map(({ at }) => at));
});

test('a clock that goes back for good begins another file, and no instant gets a wrong time', async () => {
  const { at, snapshot } = steps[0]!;
  const times = [at + 3 * HOUR, at + 3 * HOUR + MINUTE, at, at + MINUTE];
  const recordings = await write(times.map((at, index) => ({ at, snapshot, watched: index * MINUTE })));
  expect(recordings.map(({ frames }) => frames.map(({ at }) => at))).toEqual([
    times.slice(0, 2),
    times.slice(2),
  ]);
});
