import { useEffect, useState } from 'react';

/** Consoles 4.17 and 4.18 have PatternFly 5's CSS alone, and the build strips the CSS that components import. */
function lacksPatternFly6(): boolean {
  const root = getComputedStyle(document.documentElement);
  const defines = (name: string): boolean => root.getPropertyValue(name) !== '';
  return defines('--pf-v5-global--spacer--md') && !defines('--pf-t--global--spacer--md');
}

let styled: boolean | undefined;

/** False while the page waits for the styles that its console lacks. From 4.19 on, nothing loads. */
export function useHostStyles(): boolean {
  const [ready, setReady] = useState(() => (styled ??= !lacksPatternFly6()));
  useEffect(() => {
    if (ready) return undefined;
    let mounted = true;
    import(/* webpackChunkName: "legacy-styles" */ './patternfly-6')
      .then(() => (styled = true))
      // A page with no styles still tells the truth, and the next one tries again.
      .catch(() => undefined)
      .finally(() => mounted && setReady(true));
    return () => {
      mounted = false;
    };
  }, [ready]);
  return ready;
}
