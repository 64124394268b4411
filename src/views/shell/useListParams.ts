import { useSearchParams } from 'react-router-dom-v5-compat';

export type ListParams = [get: (name: string) => string, set: (changes: Record<string, string>) => void];

/** A list's filter, sort and page, kept in the URL. Any other change goes back to the first page. */
export function useListParams(): ListParams {
  const [params, setParams] = useSearchParams();
  const set = (changes: Record<string, string>): void => {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries({ page: '', ...changes })) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  };
  return [(name) => params.get(name) ?? '', set];
}
