import { useEffect, useState } from 'react';

export interface Fetched<T> {
  value?: T;
  error?: Error;
}

/** The outcome of `load`, which runs again when its identity changes. Empty while it is under way. */
export function useFetched<T>(load: () => Promise<T>): Fetched<T> {
  const [outcome, setOutcome] = useState<Fetched<T> & { load: unknown }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ load, value }),
      (error: Error) => wanted && setOutcome({ load, error }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return outcome?.load === load ? outcome : {};
}
