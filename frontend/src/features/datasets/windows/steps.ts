import type { Schemas } from '@/api/client';
import { valueAt, withValue, type JsonObject } from '@/lib/json';
import type { TableColumn } from './ColumnFields';
import { ACTION, range, withPreset } from './presets';
import { chosenColumns, namesIn, stepsOf } from './spec';

export type Op = Schemas['Transform']['op'];

export const STATE = 'observation.state';
const PI0_WIDTH = 32;

export const OPS: Record<Op, string> = {
  relative: 'Make relative',
  normalize: 'Normalise',
  pad: 'Pad',
  select: 'Select dimensions',
  concat: 'Join columns',
  relative_pose: 'Make a pose relative',
  rotation: 'Convert a rotation',
};

/** The stored columns that hold numbers. */
export function numberColumns(columns: TableColumn[]) {
  return columns.filter(({ dimensions }) => dimensions !== undefined).map(({ name }) => name);
}

/** The columns that the step at an index may work on: a concat before it has replaced those that it joins. */
export function columnsAt(spec: JsonObject, columns: TableColumn[], index: number) {
  const numbers = numberColumns(columns);
  return stepsOf(spec)
    .slice(0, index)
    .reduce(
      (names, step) => [...names.filter((name) => !namesIn(step.columns).includes(name)), ...namesIn(step.into)],
      chosenColumns(spec, numbers).filter((name) => numbers.includes(name)),
    );
}

/** A step with the usual choices filled in. */
export function newStep(op: Op, names: string[]): JsonObject {
  const column = names.includes(ACTION) ? ACTION : names[0];
  const to = names.includes(STATE) ? STATE : column;
  const fields: Record<Op, JsonObject> = {
    relative: { column, to },
    normalize: { column, method: 'mean_std' },
    pad: { column, width: PI0_WIDTH },
    select: { column },
    concat: { columns: names.slice(0, 1), into: 'joined' },
    relative_pose: { column, to, position: [0, 1, 2], rotation: [3, 4, 5], format: 'euler_xyz' },
    rotation: { column, dims: [3, 4, 5], from: 'euler_xyz', to: 'rot6d' },
  };
  return { op, ...fields[op] };
}

export function withSteps(spec: JsonObject, steps: JsonObject[]) {
  const result = withValue(spec, ['transforms'], steps.length > 0 ? steps : undefined);
  return steps.length > 0 ? result : withValue(result, ['statistics_from'], undefined);
}

export const STEP_PRESETS = [
  { name: 'pi0', horizon: 50, isRelative: true, method: 'mean_std', width: PI0_WIDTH },
  { name: 'pi0.5', horizon: 50, isRelative: true, method: 'quantile', width: PI0_WIDTH },
  { name: 'GR00T', horizon: 16, isRelative: true, method: 'min_max', ofActions: { per_offset: true, clip: 1 } },
  { name: 'ACT', horizon: 100, method: 'mean_std' },
  { name: 'Diffusion', horizon: 16, method: 'min_max' },
];

/**
 * The actions that can be made relative, each with its place in the state. They are those named as a state is, so
 * velocities stay as they are, and so do grippers. Without names, only equal widths say that they match.
 */
function relativeStep(action: string[], state: string[]): JsonObject[] {
  const isNamed = action.every(Boolean) && state.every(Boolean);
  const pairs = action
    .map((name, dim) => ({ dim, to: isNamed ? state.indexOf(name) : action.length === state.length ? dim : -1 }))
    .filter(({ dim, to }) => to >= 0 && !/grip|finger/i.test(action[dim] ?? ''));
  const step = {
    op: 'relative',
    column: ACTION,
    to: STATE,
    dims: pairs.map(({ dim }) => dim),
    ...(pairs.some(({ dim, to }) => dim !== to) && { to_dims: pairs.map(({ to }) => to) }),
  };
  return pairs.length > 0 ? [step] : [];
}

/** The spec with a policy's steps in place of its own, and with its chunk of actions if the spec has none. */
export function withStepPreset(spec: JsonObject, preset: (typeof STEP_PRESETS)[number], columns: TableColumn[]) {
  const { name, horizon, isRelative, method, width = 0, ofActions } = preset;
  const hasChunk = [['frame_offsets', ACTION], ['delta_timestamps', ACTION], ['window_size']].some((path) =>
    valueAt(spec, path),
  );
  const chunk = { name, about: '', observations: [0], actions: range(0, horizon), skipped: 0 };
  const names = columns.map((column) => column.name);
  const windowed = hasChunk ? spec : withPreset(spec, chunk, names);
  const dimensions = (column: string) => columns.find((each) => each.name === column)?.dimensions ?? [];
  const served = [ACTION, STATE].filter((column) => columnsAt(windowed, columns, 0).includes(column));
  return withSteps(withValue(windowed, ['statistics_from'], undefined), [
    ...(isRelative ? relativeStep(dimensions(ACTION), dimensions(STATE)) : []),
    ...served.map((column) => ({ op: 'normalize', column, method, ...(column === ACTION && ofActions) })),
    ...served.filter((column) => dimensions(column).length < width).map((column) => ({ op: 'pad', column, width })),
  ]);
}
