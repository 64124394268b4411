import { parseDuration } from './time-options';

test.each([
  ['0', 0],
  ['45s', 45_000],
  ['1h30m', 5_400_000],
  ['1.5h', 5_400_000],
  ['2d', 172_800_000],
])('%s is %d ms', (text, duration) => {
  expect(parseDuration(text, '--wait')).toBe(duration);
});

test.each(['', '90', '-5m', '5 m', '500ms', 'soon', '25d'])(
  '"%s" is refused by the name of its option',
  (text) => {
    expect(() => parseDuration(text, '--wait')).toThrow(/^--wait takes/);
  },
);
