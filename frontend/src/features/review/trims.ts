import { clamp, percent } from '@/lib/numbers';
import { orderAt, positionFrom, positionUpTo } from '@/lib/orders';
import type { Trim } from './edits/edits';
import type { Episode, Finding } from './Episodes';

/** The first and last position of a range in an episode, both inclusive. */
export type Stretch = [number, number];

/** The positions between two order values, each of which may be open. */
export function stretchOf(episode: Episode, bounds: { first?: number | null; last?: number | null } | null): Stretch {
  return [
    clamp(positionFrom(episode, bounds?.first ?? -Infinity), 0, episode.rows - 1),
    clamp(positionUpTo(episode, bounds?.last ?? Infinity), 0, episode.rows - 1),
  ];
}

/** Converts a range to a trim. An end that was not moved is left out, and if neither was, the result is null. */
export function trimOf(episode: Episode, [start, end]: Stretch): Trim | null {
  const trim = {
    ...(start > 0 && { first: orderAt(episode, start) }),
    ...(end < episode.rows - 1 && { last: orderAt(episode, end) }),
  };
  return Object.keys(trim).length > 0 ? trim : null;
}

/** Beyond 2^53 the browser rounds order values, so an edit at one would land on another row. */
export function hasExactOrders(episode: Episode) {
  return [0, episode.rows - 1].every((position) => Number.isSafeInteger(orderAt(episode, position)));
}

/** The ranges that a trim removes. */
export function outside([start, end]: Stretch, rows: number): Stretch[] {
  const ends: Stretch[] = [
    [0, start - 1],
    [end + 1, rows - 1],
  ];
  return ends.filter(([from, to]) => from <= to);
}

/** The rows that a finding is about. One of idle ends gives the rows to keep, so it is about those outside them. */
export function stretchesOf(episode: Episode, finding: Finding): Stretch[] {
  const stretch = stretchOf(episode, finding);
  return finding.first == null ? [] : finding.check === 'idle_ends' ? outside(stretch, episode.rows) : [stretch];
}

/** The range between two positions, whichever comes first. */
export function between(one: number, other: number): Stretch {
  return [Math.min(one, other), Math.max(one, other)];
}

/** Where a range lies on a timeline of so many rows, as CSS. */
export function placeOf([start, end]: Stretch, rows: number) {
  return { left: percent(start, rows), width: percent(end + 1 - start, rows) };
}
