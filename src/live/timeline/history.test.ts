import { openRecording } from '../../history/recording/recording';
import { observe } from '../../history/recording/testing/record';
import { DAY } from '../../model/text/time';
import { scenarioNamed } from '../../scenarios/library';
import { surplusOf } from '../../watch/parts';
import { History, RETENTION } from './history';
import { memoryStorage, type PartStorage } from './part-storage';
import type { TimelineState } from './store';

const { steps } = scenarioNamed('update-without-build-api');
const observations = observe(steps);
const times = (from: number, to: number) => steps.slice(from, to).map(({ at }) => at);

function openTab(storage: PartStorage) {
  const state: Partial<TimelineState> = {};
  const history = new History(storage, (change) => Object.assign(state, change));
  const saved = async () => openRecording(await history.recording()).frames.map(({ at }) => at);
  async function watch(from: number, to: number, all = observations) {
    for (const observed of all.slice(from, to)) {
      await history.add(observed);
      await history.recording();
    }
  }
  return { state, history, watch, saved };
}

test('a reload goes on from the stored history, after a gap', async () => {
  const storage = memoryStorage();
  await openTab(storage).watch(0, 4);
  const tab = openTab(storage);
  await tab.watch(6, 8);
  expect(tab.state.watched!.gaps).toEqual([{ from: steps[3]!.at, to: steps[6]!.at }]);
  expect(await tab.saved()).toEqual([...times(0, 4), ...times(6, 8)]);
});

test('two tabs at once leave one history', async () => {
  const storage = memoryStorage();
  const [first, second] = [openTab(storage), openTab(storage)];
  await first.watch(0, 2);
  await second.watch(2, 3);
  await first.watch(2, 5);
  await second.watch(3, 8);
  expect([...new Set(await first.saved())]).toEqual(times(0, 8));
});

test('a tab whose stored part was removed by another starts a whole one', async () => {
  const storage = memoryStorage();
  const tab = openTab(storage);
  await tab.watch(0, 2);
  for (const part of await storage.parts()) await storage.remove(part);
  await tab.watch(2, 5);
  expect(await tab.saved()).toEqual(times(3, 5));
});

test('a clock that goes back erases nothing, and recording goes on when it has caught up', async () => {
  const tab = openTab(memoryStorage());
  await tab.watch(4, 9);
  await tab.watch(6, 7);
  expect(tab.state.rewound).toEqual({ now: steps[6]!.at, timeline: tab.state.watched });
  await tab.watch(1, 2);
  expect(tab.state.rewound!.timeline.observed).toEqual({ from: steps[1]!.at, to: steps[1]!.at });
  expect(await tab.saved()).toEqual(times(4, 9));

  await tab.watch(8, 11);
  expect(tab.state).toMatchObject({ rewound: null, watched: { gaps: [] } });
  expect([...new Set(await tab.saved())]).toEqual(times(4, 11));
});

test('clearing the history starts a new one at a clock that has gone back', async () => {
  const tab = openTab(memoryStorage());
  await tab.watch(6, 9);
  await tab.watch(1, 2);
  await tab.history.clear();
  await tab.watch(2, 3);
  expect(await tab.saved()).toEqual(times(1, 3));
});

test('another cluster has a history of its own, and the first keeps its own', async () => {
  const tab = openTab(memoryStorage());
  await tab.watch(0, 3);
  await tab.watch(4, 5, observe(scenarioNamed('no-op-update').steps));
  expect(tab.state.watched!.frameCount).toBe(1);
  await tab.watch(3, 4);
  expect(await tab.saved()).toEqual(times(0, 4));
});

test('when storage fills up it says so, and what was stored can still be saved', async () => {
  const storage = memoryStorage();
  const tab = openTab(storage);
  await tab.watch(0, 2);
  storage.append = () => Promise.reject(new Error('The quota is used up'));
  await tab.watch(2, 5);
  expect(tab.state).toMatchObject({ unsaved: 'The quota is used up', watched: { frameCount: 5 } });
  const recording = openRecording(await tab.history.recording());
  expect(recording.frames.map(({ at }) => at)).toEqual([...times(0, 2), ...times(3, 5)]);
  expect(recording.timeline.gaps).toEqual([{ from: steps[1]!.at, to: steps[3]!.at }]);
});

test('a damaged stored history is dropped', async () => {
  const storage = memoryStorage();
  await openTab(storage).watch(0, 2);
  (await storage.read((await storage.parts())[0]!))[0]![100]! ^= 1;
  const tab = openTab(storage);
  await tab.watch(2, 4);
  expect(await tab.saved()).toEqual(times(2, 4));
});

test('a new part removes those that are past their time', async () => {
  const storage = memoryStorage();
  const old = {
    id: 'old',
    cluster: 'other',
    startedAt: 0,
    writtenAt: Date.now() - 8 * DAY,
    blocks: 1,
    bytes: 1,
  };
  await storage.append(old, new Uint8Array(1));
  await openTab(storage).watch(0, 1);
  expect((await storage.parts()).map(({ id }) => id === 'old')).toEqual([false]);
});

test('the store keeps to a week and to 40 MB, newest first', () => {
  const part = (id: string, age: number, megabytes: number) => ({
    id,
    cluster: '',
    startedAt: 0,
    blocks: 1,
    writtenAt: -age,
    bytes: megabytes * 2 ** 20,
  });
  const ids = (...parts: ReturnType<typeof part>[]) => surplusOf(parts, RETENTION, 0).map(({ id }) => id);
  expect(ids(part('old', 8 * DAY, 1), part('new', DAY, 1))).toEqual(['old']);
  expect(ids(part('a', 3, 15), part('b', 2, 15), part('c', 1, 15))).toEqual(['a']);
});
