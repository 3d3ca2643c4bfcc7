import type { Interval } from '@/components/Histogram';
import { formatValue } from '@/lib/format';
import { relabelAt, UNEDITED, verdictOf, type Edits, type EditsByGroup } from './edits/edits';
import type { Episodes } from './Episodes';

export const RANGE = 'range.';
export const FILTERS = ['status', 'task', 'finding'];

/** The episode's label as trainers get it at its first frame. */
export function labelOf(episodes: Episodes, index: number, edits: Edits) {
  const { label_column: column, first } = episodes.table;
  const start = Math.max(first[index] ?? 0, edits.trim?.first ?? -Infinity);
  const relabel = column == null ? undefined : relabelAt(edits, column, start);
  return relabel ? formatValue(relabel.value) : episodes.storedLabel(index);
}

export function rangeOf(parameters: URLSearchParams, measure: string): Interval | undefined {
  const [from = NaN, to = NaN] = (parameters.get(RANGE + measure) ?? '').split(',').map(parseFloat);
  return from < to ? [from, to] : undefined;
}

export function hasStatus(edits: Edits, status: string) {
  return (
    verdictOf(edits) === status ||
    (status === 'trimmed' && edits.trim !== null) ||
    (status === 'relabelled' && edits.relabel.length > 0)
  );
}

/** The part of a URL's query that chooses and orders episodes. */
export function viewQuery(parameters: URLSearchParams) {
  const names = [...FILTERS, 'sort', 'reverse'];
  return new URLSearchParams(
    [...parameters].filter(([name]) => names.includes(name) || name.startsWith(RANGE)),
  ).toString();
}

/** The indices of the episodes that a view shows, in its order. */
export function shownEpisodes(episodes: Episodes, edits: EditsByGroup, query: string) {
  const parameters = new URLSearchParams(query);
  const [status, task, finding] = FILTERS.map((name) => parameters.get(name));
  const editsAt = (index: number) => edits.get(episodes.ids[index] ?? '') ?? UNEDITED;
  const findingsAt = (index: number) => episodes.findings.get(episodes.ids[index] ?? '') ?? [];
  const labelAt = (index: number) => labelOf(episodes, index, editsAt(index));

  let shown = episodes.ids.map((_id, index) => index);
  for (const [measure, values] of episodes.measures) {
    const [from, to] = rangeOf(parameters, measure) ?? [];
    if (from !== undefined && to !== undefined) {
      shown = shown.filter((index) => (values[index] ?? NaN) >= from && (values[index] ?? NaN) < to);
    }
  }
  if (status) {
    shown = shown.filter((index) => hasStatus(editsAt(index), status));
  }
  if (task) {
    shown = shown.filter((index) => labelAt(index) === task);
  }
  if (finding) {
    shown = shown.filter((index) =>
      finding === 'none'
        ? findingsAt(index).length === 0
        : findingsAt(index).some(({ check }) => finding === 'any' || check === finding),
    );
  }

  const sort = parameters.get('sort') ?? '';
  const direction = parameters.has('reverse') ? -1 : 1;
  const values =
    sort === 'task'
      ? episodes.ids.map((_id, index) => labelAt(index))
      : sort === 'findings'
        ? episodes.ids.map((_id, index) => -findingsAt(index).length)
        : episodes.measures.get(sort);
  if (!values) {
    return direction > 0 ? shown : shown.reverse();
  }
  // Episodes with no value come last in either direction.
  return shown.sort((a, b) => {
    const [left, right] = [values[a], values[b]];
    return left == null || right == null
      ? Number(left == null) - Number(right == null)
      : direction * (Number(left > right) - Number(left < right));
  });
}
