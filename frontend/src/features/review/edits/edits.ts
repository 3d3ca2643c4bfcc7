import type { Schemas } from '@/api/client';
import { groupId } from '@/lib/groups';

type Ungrouped<T> = Omit<T, 'group'>;
/** An edit as the review route returns it: its bounds are numbers, even if the spec has times. */
type Numbered<T> = Omit<T, 'group' | 'first' | 'last'> & { first?: number; last?: number };
export type Trim = Numbered<Schemas['Trim']>;
export type Relabel = Numbered<Schemas['Relabel']>;

/** All the edits of one episode. */
export interface Edits {
  keep: boolean;
  exclude: Ungrouped<Schemas['Exclusion']> | null;
  trim: Trim | null;
  relabel: Relabel[];
}

export const UNEDITED: Edits = { keep: false, exclude: null, trim: null, relabel: [] };

/** New values for some of an episode's edits. Applying it twice does no harm, so it can always be sent again. */
export interface Patch {
  group: unknown;
  edits: Partial<Edits>;
}

/** Each episode's edits, keyed by its group id. */
export type EditsByGroup = ReadonlyMap<string, Edits>;

export function editsOf({ curation, kept }: Pick<Schemas['Review'], 'curation' | 'kept'>): EditsByGroup {
  const all = patched(new Map(), [
    ...kept.map((group) => ({ group, edits: { keep: true } })),
    ...(curation.exclude ?? []).map(({ group, ...exclude }) => ({ group, edits: { exclude } })),
    ...(curation.trim ?? []).map(({ group, ...trim }) => ({ group, edits: { trim: trim as Trim } })),
  ]);
  for (const { group, ...relabel } of curation.relabel ?? []) {
    const before = all.get(groupId(group)) ?? UNEDITED;
    all.set(groupId(group), { ...before, relabel: [...before.relabel, relabel as Relabel] });
  }
  return all;
}

export function patched(before: EditsByGroup, patches: Patch[]) {
  const after = new Map(before);
  for (const { group, edits } of patches) {
    const id = groupId(group);
    after.set(id, { ...(after.get(id) ?? UNEDITED), ...edits });
  }
  return after;
}

/** Returns the patches that undo these. They touch nothing else, so other curators' edits stay. */
export function inverse(before: EditsByGroup, patches: Patch[]): Patch[] {
  return patches.map(({ group, edits }) => {
    const earlier = Object.entries(before.get(groupId(group)) ?? UNEDITED);
    return { group, edits: Object.fromEntries(earlier.filter(([sort]) => sort in edits)) };
  });
}

export function toRequest(patches: Patch[]): Schemas['CurationEdits'] {
  const groups = (test: (edits: Partial<Edits>) => unknown) =>
    patches.filter(({ edits }) => test(edits)).map(({ group }) => group);
  return {
    period_numbers: true,
    clear: {
      keep: groups(({ keep }) => keep === false),
      exclude: groups(({ exclude }) => exclude === null),
      trim: groups(({ trim }) => trim === null),
      relabel: groups(({ relabel }) => relabel),
    },
    keep: groups(({ keep }) => keep),
    exclude: patches.flatMap(({ group, edits }) => (edits.exclude ? [{ group, ...edits.exclude }] : [])),
    trim: patches.flatMap(({ group, edits }) => (edits.trim ? [{ group, ...edits.trim }] : [])),
    relabel: patches.flatMap(({ group, edits }) => (edits.relabel ?? []).map((relabel) => ({ group, ...relabel }))),
  };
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
  return relabel.findLast(
    (edit) => edit.column === column && (edit.first ?? -Infinity) <= order && order <= (edit.last ?? Infinity),
  );
}
