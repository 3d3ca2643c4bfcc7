import { useNavigate, useParams, useSearchParams } from 'react-router';

/** A piece of view state that lives in the URL's query, so that a link reopens the same view. */
export function useQueryParameter(name: string): [string, (value: string) => void] {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  function set(value: string) {
    // The address bar is ahead of the last render when two parameters change in one event.
    const next = new URLSearchParams(window.location.search);
    if (value === '') {
      next.delete(name);
    } else {
      next.set(name, value);
    }
    void navigate({ search: next.toString() }, { replace: true, preventScrollReset: true, flushSync: true });
  }
  return [parameters.get(name) ?? '', set];
}

export function useIntegerParameter(name: string): [number, (value: number) => void] {
  const [text, setText] = useQueryParameter(name);
  return [/^-?\d{1,15}$/.test(text) ? Number(text) : 0, (value) => setText(value === 0 ? '' : String(value))];
}

export function usePathParameter(name: string): string {
  return useParams()[name] ?? '';
}
