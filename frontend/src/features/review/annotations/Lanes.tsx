import { formatExact } from '@/lib/format';
import { orderAt } from '@/lib/orders';
import type { Edits, Relabel } from '../edits/edits';
import type { Episode } from '../Episodes';
import { placeOf, stretchOf } from '../trims';
import { SUBTASK, SUCCESS } from './annotating';
import classes from './lanes.module.css';

function segmentOf({ column, value, ...bounds }: Relabel) {
  if (column === SUCCESS && typeof value !== 'string') {
    return { bounds, text: value ? 'Success' : 'Failure', look: value ? 'success' : 'failure' };
  }
  return { bounds, text: column === SUBTASK ? formatExact(value) : `${column}: ${formatExact(value)}`, look: 'label' };
}

/** A lane for each relabelled column, and one for the skips. As in the data, a later label covers an earlier one. */
export function Lanes({ episode, edits, onSeek }: { episode: Episode; edits: Edits; onSeek: (at: number) => void }) {
  const columns = [...new Set(edits.relabel.map(({ column }) => column))].sort();
  const lanes = [
    ...columns.map((name) => ({
      name,
      segments: edits.relabel.filter(({ column }) => column === name).map(segmentOf),
    })),
    { name: 'skips', segments: edits.skip.map((bounds) => ({ bounds, text: 'Skipped', look: 'skip' })) },
  ];
  return lanes.map(
    ({ name, segments }, place) =>
      segments.length > 0 && (
        <div key={place} role="group" aria-label={`Lane of ${name}`} className={classes.lane}>
          {segments.map(({ bounds, text, look }, index) => {
            const stretch = stretchOf(episode, bounds);
            const label = `${text} from frame ${orderAt(episode, stretch[0])} to ${orderAt(episode, stretch[1])}`;
            return (
              <div
                key={index}
                role="img"
                aria-label={label}
                title={label}
                data-look={look}
                style={placeOf(stretch, episode.rows)}
                onClick={() => onSeek(stretch[0])}
              >
                {text}
              </div>
            );
          })}
        </div>
      ),
  );
}
