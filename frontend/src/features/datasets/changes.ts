import { formatCount } from '@/lib/format';
import { groupId, groupLabel } from '@/lib/groups';
import { asObject, sameJson, valueAt } from '@/lib/json';
import { labelAt } from '@/lib/wording';

const SORTS = [
  ['exclude', 'Excluded', 'Included again'],
  ['trim', 'Trimmed', 'Untrimmed'],
  ['relabel', 'Relabelled', 'Removed the relabels of'],
  ['skip', 'Changed the skips of', 'Removed the skips of'],
] as const;

function editsByGroup(spec: unknown, sort: string) {
  const edits = new Map<string, unknown[]>();
  for (const edit of [valueAt(spec, ['curation', sort]) ?? []].flat()) {
    const id = groupId(valueAt(edit, ['group']));
    edits.set(id, [...(edits.get(id) ?? []), edit]);
  }
  return edits;
}

function phrase(verb: string, ids: string[]) {
  const [only] = ids;
  return only === undefined
    ? []
    : `${verb} ${ids.length === 1 ? groupLabel(JSON.parse(only)) : formatCount(ids.length, 'episode')}`;
}

/** Describes each change between two specs in a few words. */
export function describeChange(before: unknown, after: unknown): string[] {
  const fields = Object.keys({ ...asObject(before), ...asObject(after) }).filter(
    (field) => field !== 'curation' && !sameJson(valueAt(before, [field]), valueAt(after, [field])),
  );
  const edits = SORTS.flatMap(([sort, made, removed]) => {
    const [earlier, later] = [editsByGroup(before, sort), editsByGroup(after, sort)];
    return [
      phrase(
        made,
        [...later.keys()].filter((id) => !sameJson(earlier.get(id), later.get(id))),
      ),
      phrase(
        removed,
        [...earlier.keys()].filter((id) => !later.has(id)),
      ),
    ].flat();
  });
  const columns = (spec: unknown) => Object.keys(asObject(valueAt(spec, ['curation', 'columns'])));
  return [
    ...columns(after)
      .filter((name) => !columns(before).includes(name))
      .map((name) => `Added the column ${name}`),
    ...edits,
    ...(fields.length > 0
      ? [`Changed ${fields.map((field) => labelAt(`/spec/${field}`).toLowerCase()).join(', ')}`]
      : []),
  ];
}
