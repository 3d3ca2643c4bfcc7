import type { Schemas } from '@/api/client';
import { formatCount, formatDuration, formatValue, shortColumnName } from '@/lib/format';
import { groupId, groupLabel } from '@/lib/groups';
import type { Ordered } from '@/lib/orders';

export type Finding = Schemas['Finding'];

export const LENGTH = 'length';
/** All episodes without gaps share this list, so that React does not redraw their plots. */
const NO_GAPS: Ordered['gaps'] = [];

export interface Episode extends Ordered {
  /** The episode's position among all episodes, in key order. */
  index: number;
  id: string;
  key: unknown;
  name: string;
  /** The number of the episode's first row among all the dataset's rows. */
  firstRow: number;
  rows: number;
  findings: Finding[];
}

/** All of a dataset's episodes, stored as one array per property. Only those on screen are made into objects. */
export class Episodes {
  readonly ids: string[];
  readonly measures: Map<string, (number | null)[]>;
  /** The findings by group id. Findings about the whole dataset are under `null`. */
  readonly findings = new Map<string, Finding[]>();
  private readonly firstRows = [0];

  constructor(readonly table: Schemas['GroupTable']) {
    this.ids = table.keys.map(groupId);
    this.measures = new Map([[LENGTH, table.rows], ...Object.entries(table.measures)]);
    table.rows.forEach((rows, index) => this.firstRows.push((this.firstRows[index] ?? 0) + rows));
    for (const finding of table.findings ?? []) {
      const id = groupId(finding.group ?? null);
      this.findings.set(id, [...(this.findings.get(id) ?? []), finding]);
    }
  }

  at(index: number): Episode {
    const id = this.ids[index] ?? '';
    return {
      index,
      id,
      key: this.table.keys[index],
      name: groupLabel(this.table.keys[index]),
      first: this.table.first[index] ?? 0,
      gaps: this.table.gaps?.[index] ?? NO_GAPS,
      firstRow: this.firstRows[index] ?? 0,
      rows: this.table.rows[index] ?? 0,
      findings: this.findings.get(id) ?? [],
    };
  }

  find(id: string | null) {
    const index = this.ids.indexOf(id ?? '');
    return index < 0 ? undefined : this.at(index);
  }

  /** The label stored in the episode's first row, before any relabel. */
  storedLabel(index: number) {
    return this.table.labels[this.table.label_of[index] ?? -1];
  }
}

/** A measure's title: "Idle head" for `idle_head`, and "Brightness, top" for `brightness:observation.images.top`. */
export function titleOf(name: string) {
  const [measure = '', ...column] = name.split(':');
  const words = measure.charAt(0).toUpperCase() + measure.slice(1).replaceAll('_', ' ');
  return column.length === 0 ? words : `${words}, ${shortColumnName(column.join(':'))}`;
}

/** The trim that the quality check proposes. */
export function suggestedTrim({ findings }: Episode) {
  const { first, last } = findings.find(({ check }) => check === 'idle_ends') ?? {};
  return first == null || last == null ? undefined : { first, last };
}

const UNITS: Record<string, string | undefined> = {
  [LENGTH]: 'frames',
  duration: 's',
  longest_time_step: 's',
  idle_head: 'frames',
  idle_tail: 'frames',
  frozen_rows: 'frames',
  largest_step: 'per frame',
  brightness: 'of 1',
};

/** A measure's unit. Those that are ratios have none. */
export function unitOf(measure: string) {
  return UNITS[measure.split(':')[0] ?? ''];
}

export function formatMeasure(measure: string, value: number | null | undefined) {
  const unit = unitOf(measure);
  return [formatValue(value), value === 1 && unit === 'frames' ? 'frame' : unit].filter(Boolean).join(' ');
}

export function formatLength(rows: number, fps: number | undefined) {
  return fps ? formatDuration((1000 * rows) / fps) : formatCount(rows, 'row');
}
