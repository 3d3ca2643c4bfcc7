import { orderAt } from '@/lib/orders';
import type { Curation } from '../Curating';
import { covers, relabelAt, withRelabel, without, type AddedColumns, type Relabel } from '../edits/edits';
import type { Episode } from '../Episodes';
import { stretchOf, type Stretch } from '../trims';

export const SUBTASK = 'subtask';
export const SUCCESS = 'success';

/** How each is added to a dataset that lacks it. Demonstrations mostly succeed, so only failures need a mark. */
const USUAL_COLUMNS: AddedColumns = {
  [SUBTASK]: { type: 'text', default: '' },
  [SUCCESS]: { type: 'boolean', default: true },
};

/** The edits that annotate one episode. */
export function annotating(curation: Curation, episode: Episode) {
  const edits = curation.editsOf(episode);
  const stored = (column: string) => curation.rows.columns.find(({ name }) => name === column);
  const bounds = ([start, end]: Stretch) => ({ first: orderAt(episode, start), last: orderAt(episode, end) });

  function label(verb: string, relabel: Relabel) {
    const { column } = relabel;
    const usual = stored(column) || column in curation.added ? undefined : USUAL_COLUMNS[column];
    const after = { relabel: withRelabel(edits.relabel, relabel) };
    curation.change(verb, [episode], () => after, usual && { [column]: usual });
  }

  return {
    /** With no mark, a subtask starts where the one before it ended, so that one key labels them all in turn. */
    sinceLastSubtask(position: number): Stretch {
      const ends = edits.relabel.filter(({ column }) => column === SUBTASK).map((edit) => stretchOf(episode, edit)[1]);
      return [Math.max(-1, ...ends.filter((end) => end < position)) + 1, position];
    },
    setSubtask: (stretch: Stretch, value: string) => label('Annotated', { column: SUBTASK, value, ...bounds(stretch) }),
    setSuccess(isSuccess: boolean) {
      // A recording may keep its own outcome as a number.
      const type = stored(SUCCESS)?.type ?? curation.added[SUCCESS]?.type ?? 'boolean';
      const value = /boolean/i.test(type) ? isSuccess : Number(isSuccess);
      label(isSuccess ? 'Marked a success:' : 'Marked a failure:', { column: SUCCESS, value });
    },
    /** The pause that the quality check found at this position or after it, and that is not skipped yet. */
    pauseFrom: (position: number) =>
      episode.findings
        .filter(({ check }) => check === 'idle_stretch')
        .map((finding) => stretchOf(episode, finding))
        .find((stretch) => stretch[1] >= position && !edits.skip.some((skip) => covers(skip, bounds(stretch).first))),
    skip: (stretch: Stretch) =>
      curation.change('Skipped a stretch of', [episode], () => ({ skip: [...edits.skip, bounds(stretch)] })),
    /** Removes the skip at a position, or with none there its subtask. */
    removeAt(position: number) {
      const order = orderAt(episode, position);
      const skip = edits.skip.findLast((each) => covers(each, order));
      const subtask = relabelAt(edits, SUBTASK, order);
      if (skip) {
        curation.change('Removed a skip of', [episode], () => ({ skip: without(edits.skip, [skip]) }));
      } else if (subtask) {
        curation.change('Removed a subtask of', [episode], () => ({ relabel: without(edits.relabel, [subtask]) }));
      }
    },
  };
}
