import { render, screen } from '@testing-library/react';
import { DataTable } from './DataTable';

const columns = [{ id: 'name', title: 'Name', cell: ({ name }) => <a href={`/${name}`}>{name}</a> }];
const table = (names: string, reusesRows: boolean) => (
  <DataTable
    label="Nodes"
    items={[...names].map((name) => ({ name }))}
    columns={columns}
    reusesRows={reusesRows}
  />
);
const link = (name: string) => screen.getByRole('link', { name });
const shown = () =>
  screen
    .getAllByRole('link')
    .map((each) => each.getAttribute('href').slice(1))
    .join('');

afterEach(() => document.getSelection().removeAllRanges());

test('a row’s element belongs to its item, unless the table reuses rows', () => {
  const { rerender } = render(table('abc', false));
  const b = link('b');
  rerender(table('bcd', false));
  expect(link('b')).toBe(b);
});

test('reused rows stay in place and take the next items', () => {
  const { rerender } = render(table('abc', true));
  const places = screen.getAllByRole('link');
  rerender(table('bcde', true));
  expect(shown()).toBe('bcde');
  expect(screen.getAllByRole('link').filter((each, at) => each === places[at])).toHaveLength(3);
});

test.each([
  ['the focus', (element) => element.focus(), () => document.activeElement.textContent],
  [
    'a selection',
    (element) => document.getSelection().selectAllChildren(element),
    () => String(document.getSelection()),
  ],
])('%s stays with its item while reused rows shift', (_, take, held) => {
  const { rerender } = render(table('abc', true));
  rerender(table('bcd', true));
  take(link('d'));
  for (const names of ['cde', 'xycde', 'dz']) {
    rerender(table(names, true));
    expect([shown(), held()]).toEqual([names, 'd']);
  }
});
