import type { JsonObject } from '@/lib/json';
import { chosenColumns } from './spec';

export const ACTION = 'action';

export const range = (from: number, count: number) => Array.from({ length: count }, (_, step) => from + step);

export const PRESETS = [
  { name: 'ACT', about: 'One observation and 100 actions', observations: [0], actions: range(0, 100), skipped: 0 },
  {
    name: 'Diffusion Policy',
    about: 'Two observations and 16 actions; the last 7 frames are no anchors',
    observations: [-1, 0],
    actions: range(-1, 16),
    skipped: 7,
  },
  {
    name: 'SmolVLA',
    about: 'One observation, the task and 50 actions',
    observations: [0],
    actions: range(0, 50),
    skipped: 0,
    task: true,
  },
];

export type Preset = (typeof PRESETS)[number];

const REPLACED = [
  'delta_timestamps',
  'fps',
  'tolerance_s',
  'window_size',
  'anchor_columns',
  'tail',
  'stride',
  'skip_anchors',
];

/** The spec with a policy's windows. Its rows, edits, splits and pixel settings stay. */
export function withPreset(spec: JsonObject, preset: Preset, tableColumns: string[]): JsonObject {
  const needed = [ACTION, ...(preset.task ? ['task'] : [])].filter((name) => tableColumns.includes(name));
  const columns = [...new Set([...chosenColumns(spec, tableColumns), ...needed])];
  const observed = preset.observations.length > 1 ? columns.filter((name) => name.startsWith('observation.')) : [];
  return {
    ...Object.fromEntries(Object.entries(spec).filter(([field]) => !REPLACED.includes(field))),
    ...(spec.columns !== undefined && { columns }),
    frame_offsets: {
      ...Object.fromEntries(observed.map((name) => [name, preset.observations])),
      [ACTION]: preset.actions,
    },
    boundary: 'pad',
    ...(preset.skipped > 0 && { skip_anchors: { tail: preset.skipped } }),
  };
}
