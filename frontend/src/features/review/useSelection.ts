import { useMemo, useState } from 'react';

/** The selected episodes, addressed by their positions among those shown. One that a filter hides does not count. */
export function useSelection(shown: number[]) {
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  const [lastIndex, setLastIndex] = useState(-1);
  const indices = useMemo(() => shown.filter((index) => chosen.has(index)), [shown, chosen]);
  return {
    indices,
    has: (position: number) => chosen.has(shown[position] ?? -1),
    toggle: (position: number) => {
      const index = shown[position] ?? -1;
      setChosen(new Set(chosen.has(index) ? indices.filter((other) => other !== index) : [...indices, index]));
      setLastIndex(index);
    },
    extendTo: (position: number) => {
      const from = Math.max(0, shown.indexOf(lastIndex));
      setChosen(new Set([...indices, ...shown.slice(Math.min(from, position), Math.max(from, position) + 1)]));
    },
    all: () => setChosen(new Set(shown)),
    clear: () => setChosen(new Set()),
  };
}
