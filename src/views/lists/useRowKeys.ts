import { type RefObject, useLayoutEffect, useRef } from 'react';

function isInUse(body: HTMLElement): boolean {
  const selection = document.getSelection();
  return (
    body.matches(':focus-within, :active') ||
    (selection?.type === 'Range' && body.contains(selection.anchorNode))
  );
}

/**
 * Keys that keep each row's element in its place and give it new text. When an element comes or goes, PatternFly's
 * `> * + *` rules make the browser restyle every other row too, which in a console takes most of a frame. While the
 * focus or a selection is in `body`, elements move with their items instead.
 */
export function useRowKeys(names: readonly string[], body: RefObject<HTMLElement>): Map<string, number> {
  const drawn = useRef(new Map<string, number>());
  const places = [...drawn.current.values()];
  const follows = names.length > 0 && body.current !== null && isInUse(body.current);
  let highest = Math.max(0, ...places);
  const keys = new Map(
    names.map((name, at) => [name, (follows ? drawn.current.get(name) : places[at]) ?? ++highest]),
  );
  useLayoutEffect(() => {
    drawn.current = keys;
  });
  return keys;
}
