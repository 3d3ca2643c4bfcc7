import type { Schemas } from '@/api/client';
import type { Version } from '@/api/versions';
import { formatInstant } from '@/lib/format';
import { valueAt } from '@/lib/json';
import { clamp } from '@/lib/numbers';
import { positionFrom } from '@/lib/orders';
import type { Episode } from './Episodes';

/** Names an episode's rows for people: by their frame numbers, or in a time series by their times. */
export interface FrameNames {
  /** Such as "12" or "2024-05-01". */
  short: (order: number) => string;
  /** Such as "frame 12" or "2024-05-01". */
  long: (order: number) => string;
  /** In a time series whose rows have loaded, the position of the row with a time. */
  positionOf?: (time: string) => number;
}

/** With `freq` an order value counts periods since 1970, which means nothing to a reader. The order key's own values do. */
export function frameNames(rows: Version, episode: Episode, signals: Schemas['Signals'] | undefined): FrameNames {
  if (valueAt(rows.spec, ['freq']) === undefined) {
    return { short: String, long: (order) => `frame ${order}` };
  }
  if (!signals) {
    return { short: () => '…', long: () => '…' };
  }
  const key = rows.columns.findLast(({ role }) => role === 'key')?.name;
  const times: (string | number | null | undefined)[] =
    signals.numbers.find(({ column }) => column === key)?.lines[0] ??
    signals.texts.find(({ column }) => column === key)?.changes.map(({ text }) => text) ??
    [];
  const name = (order: number) =>
    formatInstant(times[Math.floor(clamp(positionFrom(episode, order), 0, episode.rows - 1) / signals.step)]);
  const positionOf = (time: string) => {
    const exact = times.findIndex((each) => formatInstant(each) === formatInstant(time));
    // A long series is loaded at every so many rows, and then the nearest of those before the time must do.
    const before = () =>
      times.findLastIndex((each) => (typeof each === 'number' ? each <= Number(time) : String(each) <= time));
    return Math.max(0, exact >= 0 ? exact : before()) * signals.step;
  };
  return { short: name, long: name, positionOf };
}
