export interface Bins {
  /** The bins' edges, one more than there are bins. A bin includes its lower edge and excludes its upper one. */
  edges: number[];
  counts: number[];
}

const MOST_BINS = 24;

/** Counts values in bins of a round width. Nulls are left out. */
export function binsOf(values: (number | null)[]): Bins {
  let [lowest, highest, whole] = [Infinity, -Infinity, true];
  for (const value of values) {
    if (value !== null) {
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
      whole &&= Number.isInteger(value);
    }
  }
  if (lowest > highest) {
    return { edges: [0], counts: [] };
  }
  const least = Math.max((highest - lowest) / MOST_BINS, whole ? 1 : Math.abs(highest) / 1e6);
  const power = 10 ** Math.floor(Math.log10(least));
  const width = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const edge = (step: number) => Number((step * width).toPrecision(12));
  let step = Math.floor(lowest / width) + 1;
  while (edge(step) > lowest) {
    step--;
  }
  const edges = [edge(step)];
  while (edge(step) <= highest) {
    edges.push(edge(++step));
  }
  const counts = edges.slice(1).map(() => 0);
  for (const value of values) {
    if (value !== null) {
      const near = Math.round((value - (edges[0] ?? 0)) / width);
      const bin = value < (edges[near] ?? Infinity) ? near - 1 : near;
      counts[bin] = (counts[bin] ?? 0) + 1;
    }
  }
  return { edges, counts };
}
