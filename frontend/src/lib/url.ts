import { useNavigate, useParams, useSearchParams } from 'react-router';

/** New values for query parameters. The value '' removes one. */
export type ParameterChanges = Record<string, string>;

export function withParameters(search: string | URLSearchParams, changes: ParameterChanges) {
  const next = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === '') {
      next.delete(name);
    } else {
      next.set(name, value);
    }
  }
  return next.size === 0 ? '' : `?${next.toString()}`;
}

/** View state that lives in the URL's query, so that a link reopens the same view. */
export function useQueryParameters() {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  /** With `isStep`, the browser's Back button returns to the view before this change. */
  function change(changes: ParameterChanges, isStep = false) {
    // Read the address bar, not the last render, which is stale when two parameters change in one event.
    const search = withParameters(window.location.search, changes);
    void navigate({ search }, { replace: !isStep, preventScrollReset: true, flushSync: true });
  }
  return [parameters, change] as const;
}

export function useQueryParameter(name: string): [string, (value: string) => void] {
  const [parameters, change] = useQueryParameters();
  return [parameters.get(name) ?? '', (value) => change({ [name]: value })];
}

export function parseInteger(text: string | null) {
  return /^-?\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;
}

export function useIntegerParameter(name: string): [number, (value: number) => void] {
  const [text, setText] = useQueryParameter(name);
  return [parseInteger(text) ?? 0, (value) => setText(value === 0 ? '' : String(value))];
}

export function usePathParameter(name: string): string {
  return useParams()[name] ?? '';
}
