import { MINUTE } from '../model/text/time';
import { type Message, Outbox } from './outbox';
import { post, type PostFailure } from './post';

jest.mock('./post', () => ({ post: jest.fn() }));
jest.mock('./body', () => ({ chatBody: (_, event) => event }));

const DOWN = { problem: 'HTTP 503', isPassing: true, pause: 0 };
const note = (text: string) => ({ type: 'note', text }) as const;

/** An outbox on what the last one stored. */
function start(disk: { unsent: string }, answer: (text: string) => Promise<PostFailure | null>) {
  const unsent: Message[] = JSON.parse(disk.unsent);
  const said: string[] = [];
  jest.mocked(post).mockImplementation((_, { text }) => answer(text));
  const save = async () => void (disk.unsent = JSON.stringify(unsent));
  const outbox = new Outbox({ url: new URL('https://chat.test/') }, (text) => said.push(text), unsent, save);
  outbox.send();
  return { outbox, said };
}

beforeEach(() => jest.useFakeTimers({ now: Date.UTC(2026, 2, 10) }));
afterEach(() => jest.useRealTimers());

test('messages wait in order for a receiver that is down, also over a restart, and then say when they were true', async () => {
  const disk = { unsent: '[]' };
  const first = start(disk, async () => DOWN);
  for (const text of ['one', 'two']) first.outbox.add(note(text));
  await jest.advanceTimersByTimeAsync(60 * MINUTE);
  await Promise.all([first.outbox.close(), jest.runAllTimersAsync()]);
  expect(first.said).toHaveLength(1);

  const taken: string[] = [];
  start(disk, async (text) => (taken.push(text), null));
  await jest.runAllTimersAsync();
  expect(taken).toEqual(['As of 2026-03-10T00:00:00Z, one', 'As of 2026-03-10T00:00:00Z, two']);
  expect(disk.unsent).toBe('[]');
});

test('a stop waits for the post that is under way, so that it is not repeated', async () => {
  const disk = { unsent: '[]' };
  const { outbox } = start(disk, () => new Promise((resolve) => setTimeout(resolve, 3000, null)));
  for (const text of ['one', 'two']) outbox.add(note(text));
  await jest.advanceTimersByTimeAsync(1000);
  await Promise.all([outbox.close(), jest.runAllTimersAsync()]);
  expect(JSON.parse(disk.unsent)).toMatchObject([{ event: note('two') }]);
});

test('it tries again ever later, as late as the receiver asks, and keeps the order', async () => {
  const answers = [DOWN, DOWN, { ...DOWN, pause: 40_000 }, DOWN, DOWN, DOWN];
  const tries: string[] = [];
  const startedAt = Date.now();
  const { outbox } = start({ unsent: '[]' }, async (text) => {
    tries.push(`${text} ${(Date.now() - startedAt) / 1000}`);
    return answers.shift() ?? null;
  });
  for (const text of ['a', 'b']) outbox.add(note(text));
  await jest.runAllTimersAsync();
  expect(tries).toEqual(['a 0', 'a 1', 'a 3', 'a 43', 'a 51', 'a 66', 'a 81', 'b 81']);
});

test('a kernel argument’s value is neither stored nor sent', async () => {
  const disk = { unsent: '[]' };
  const { outbox } = start(disk, async () => DOWN);
  outbox.add(
    note('Node a is degraded with “error running rpm-ostree kargs --append=token=s3cret: exit status 1”'),
  );
  await Promise.all([outbox.close(), jest.runAllTimersAsync()]);
  const text = disk.unsent + JSON.stringify(jest.mocked(post).mock.lastCall);
  expect([text.split('token=').length - 1, text.includes('s3cret')]).toEqual([2, false]);
});

test('a message that is refused for good is named in the log, and holds up no other', async () => {
  const taken: string[] = [];
  const { outbox, said } = start({ unsent: '[]' }, async (text) =>
    text === 'bad' ? { problem: 'HTTP 400', isPassing: false, pause: 0 } : (taken.push(text), null),
  );
  for (const text of ['bad', 'good']) outbox.add(note(text));
  await jest.runAllTimersAsync();
  expect([taken, said]).toEqual([['good'], ['A message did not reach the webhook (HTTP 400).']]);
});
