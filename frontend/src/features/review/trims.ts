import { clamp } from '@/lib/numbers';
import type { Trim } from './edits/edits';
import type { Episode } from './Episodes';

/** Positions in an episode, both included. */
export type Stretch = [number, number];

/** The positions between two order values, each of which may be open. */
export function stretchOf(
  { first, rows }: Episode,
  bounds: { first?: number | null; last?: number | null } | null,
): Stretch {
  return [
    clamp((bounds?.first ?? -Infinity) - first, 0, rows - 1),
    clamp((bounds?.last ?? Infinity) - first, 0, rows - 1),
  ];
}

/** An end that is not moved stays open, and no trim is null. */
export function trimOf({ first, rows }: Episode, [start, end]: Stretch): Trim | null {
  const trim = { ...(start > 0 && { first: first + start }), ...(end < rows - 1 && { last: first + end }) };
  return Object.keys(trim).length > 0 ? trim : null;
}

/** What a trim cuts away. */
export function outside([start, end]: Stretch, rows: number): Stretch[] {
  const ends: Stretch[] = [
    [0, start - 1],
    [end + 1, rows - 1],
  ];
  return ends.filter(([from, to]) => from <= to);
}
