import type { Schemas } from '@/api/client';

export type GroupAnchors = Schemas['GroupAnchors'];
export type Fate = 'whole' | 'padded' | 'dropped';

/** The position in the group of each of its samples' anchors. */
export function anchorPositions({ anchors }: GroupAnchors) {
  return anchors.flatMap(({ position, count, stride }) =>
    Array.from({ length: count }, (_, nth) => position + nth * stride),
  );
}

/** For each row of a group, whether it is an anchor and whether its window needs padding, given the windows' extent. */
export function fatesOf(rows: number, positions: number[], [lowest, highest]: [number, number]): Fate[] {
  const fates = new Array<Fate>(rows).fill('dropped');
  for (const position of positions) {
    fates[position] = position + lowest < 0 || position + highest >= rows ? 'padded' : 'whole';
  }
  return fates;
}

/** Finds the runs of equal consecutive values. Each `end` is exclusive. */
export function runsOf<T>(values: T[]) {
  const runs: { value: T; start: number; end: number }[] = [];
  values.forEach((value, position) => {
    const last = runs.at(-1);
    if (last && last.value === value) {
      last.end++;
    } else {
      runs.push({ value, start: position, end: position + 1 });
    }
  });
  return runs;
}
