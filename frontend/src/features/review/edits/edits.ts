import type { Schemas } from '@/api/client';
import { groupId } from '@/lib/groups';
import { merged, sameJson } from '@/lib/json';

type Ungrouped<T> = Omit<T, 'group'>;
/** An edit as the review route returns it: its bounds are numbers, even if the spec has times. */
type Numbered<T> = Omit<T, 'group' | 'first' | 'last'> & { first?: number; last?: number };
export type Trim = Numbered<Schemas['Trim']>;
export type Relabel = Numbered<Schemas['Relabel']>;
export type Skip = Numbered<Schemas['Skip']>;
export type AddedColumns = NonNullable<Schemas['Curation']['columns']>;

/** All the edits of one episode. */
export interface Edits {
  keep: boolean;
  exclude: Ungrouped<Schemas['Exclusion']> | null;
  trim: Trim | null;
  relabel: Relabel[];
  skip: Skip[];
}

export const UNEDITED: Edits = { keep: false, exclude: null, trim: null, relabel: [], skip: [] };

/**
 * A change to one episode: the edits that the curator saw, and those that they want. Only the difference is applied, so
 * other curators' edits stay. Applying it twice does no harm, so it can always be sent again.
 */
export interface Patch {
  group: unknown;
  from: Edits;
  to: Edits;
}

/** Each episode's edits, keyed by its group id. */
export type EditsByGroup = ReadonlyMap<string, Edits>;

export function editsOf({ curation, kept }: Pick<Schemas['Review'], 'curation' | 'kept'>): EditsByGroup {
  const all = new Map<string, Edits>();
  const add = (group: unknown, edits: (before: Edits) => Partial<Edits>) => {
    const before = all.get(groupId(group)) ?? UNEDITED;
    all.set(groupId(group), { ...before, ...edits(before) });
  };
  kept.forEach((group) => add(group, () => ({ keep: true })));
  curation.exclude?.forEach(({ group, ...exclude }) => add(group, () => ({ exclude })));
  curation.trim?.forEach(({ group, ...trim }) => add(group, () => ({ trim: trim as Trim })));
  curation.relabel?.forEach(({ group, ...edit }) =>
    add(group, ({ relabel }) => ({ relabel: [...relabel, edit as Relabel] })),
  );
  curation.skip?.forEach(({ group, ...edit }) => add(group, ({ skip }) => ({ skip: [...skip, edit as Skip] })));
  return all;
}

/** Shows patches before the server has answered. The server's own merge, which finds conflicts, then replaces this. */
export function patched(before: EditsByGroup, patches: Patch[]) {
  const after = new Map(before);
  for (const { group, from, to } of patches) {
    const now = after.get(groupId(group)) ?? UNEDITED;
    const { keep, exclude } = from.keep === to.keep && sameJson(from.exclude, to.exclude) ? now : to;
    const trim = merged(from.trim ?? {}, to.trim ?? {}, now.trim ?? {}, []) as Trim;
    const others = without(now.relabel, [...from.relabel, ...to.relabel]);
    after.set(groupId(group), {
      keep,
      exclude,
      trim: trim.first === undefined && trim.last === undefined ? null : trim,
      relabel: sameJson(from.relabel, to.relabel) ? now.relabel : [...to.relabel, ...others],
      skip: [...without(now.skip, without(from.skip, to.skip)), ...without(to.skip, [...from.skip, ...now.skip])],
    });
  }
  return after;
}

export function without<Edit>(edits: Edit[], others: Edit[]) {
  return edits.filter((edit) => !others.some((other) => sameJson(edit, other)));
}

export function inverse(patches: Patch[]): Patch[] {
  return patches.map(({ group, from, to }) => ({ group, from: to, to: from }));
}

export type Verdict = 'unreviewed' | 'kept' | 'excluded';

export function verdictOf({ keep, exclude }: Edits): Verdict {
  return exclude ? 'excluded' : keep ? 'kept' : 'unreviewed';
}

/** Adds a relabel. One that covers the whole episode replaces the column's earlier relabels. */
export function withRelabel(before: Relabel[], added: Relabel) {
  const isWhole = added.first === undefined && added.last === undefined;
  return [...before.filter(({ column }) => !isWhole || column !== added.column), added];
}

/** The relabel that decides a column's value at an order value, if any does. */
export function relabelAt({ relabel }: Edits, column: string, order: number) {
  return relabel.findLast((edit) => edit.column === column && covers(edit, order));
}

export function covers({ first = -Infinity, last = Infinity }: Skip, order: number) {
  return first <= order && order <= last;
}
