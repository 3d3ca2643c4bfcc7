import { asObject, isObject, valueAt, withValue, type JsonObject } from '@/lib/json';

/** Fields that map a column's name to a setting. */
const COLUMN_MAPS = ['frame_offsets', 'delta_timestamps', 'pad_values', 'null_values', 'images'];

/** The names in a field that holds one name or a list of them. */
export function namesIn(value: unknown): string[] {
  return [value].flat().filter((name) => typeof name === 'string');
}

export function groupKeys(spec: JsonObject) {
  return namesIn(spec.group_key ?? 'episode_index');
}

export function orderKey(spec: JsonObject) {
  return namesIn(spec.order_key)[0] ?? 'frame_index';
}

export function keysOf(spec: JsonObject) {
  return [...groupKeys(spec), orderKey(spec)];
}

export function chosenColumns(spec: JsonObject, tableColumns: string[]) {
  const keys = keysOf(spec);
  return Array.isArray(spec.columns) ? namesIn(spec.columns) : tableColumns.filter((name) => !keys.includes(name));
}

export function stepsOf(spec: unknown) {
  return [valueAt(spec, ['transforms']) ?? []].flat().map(asObject);
}

/** Chooses the columns, and drops the settings of the others, which the server would refuse. */
export function withColumns(spec: JsonObject, columns: string[]): JsonObject {
  let result = withValue(spec, ['columns'], columns);
  for (const field of COLUMN_MAPS) {
    const map = spec[field];
    if (isObject(map)) {
      // An empty delta_timestamps stays, because fps is an error without it.
      const kept = Object.entries(map).filter(([name]) => columns.includes(name));
      result = withValue(result, [field], Object.fromEntries(kept));
    }
  }
  if (Array.isArray(spec.anchor_columns)) {
    const kept = namesIn(spec.anchor_columns).filter((name) => columns.includes(name));
    result = withValue(result, ['anchor_columns'], kept);
  }
  return result;
}

/** Gives a column's settings to its new name. With no new name, they go. */
export function withColumnRenamed(spec: JsonObject, from: string, to: string | undefined): JsonObject {
  const renamed = (name: string) => (name === from ? namesIn(to) : [name]);
  const result = { ...spec };
  for (const field of ['columns', 'anchor_columns'].filter((each) => Array.isArray(spec[each]))) {
    result[field] = namesIn(spec[field]).flatMap(renamed);
  }
  for (const field of COLUMN_MAPS.filter((each) => isObject(spec[each]))) {
    const settings = Object.entries(asObject(spec[field]));
    result[field] = Object.fromEntries(settings.flatMap(([name, value]) => renamed(name).map((key) => [key, value])));
  }
  if (to !== undefined && Array.isArray(spec.transforms)) {
    const inStep = (value: unknown): unknown =>
      Array.isArray(value) ? value.map(inStep) : value === from ? to : value;
    result.transforms = stepsOf(spec).map((step) =>
      ['column', 'columns', 'to'].reduce((each, field) => withValue(each, [field], inStep(step[field])), step),
    );
  }
  return result;
}

/** Sets the group key or the order key, and removes its columns from those that are served. */
export function withKey(spec: JsonObject, field: 'group_key' | 'order_key', names: string[]): JsonObject {
  const result = withValue(spec, [field], names.length === 1 ? names[0] : names);
  const others = namesIn(spec.columns).filter((name) => !names.includes(name));
  return Array.isArray(spec.columns) ? withColumns(result, others) : result;
}

/** The field through which the spec gives its offsets. */
export function offsetsField(spec: JsonObject) {
  return (['window_size', 'delta_timestamps'] as const).find((field) => spec[field] != null) ?? 'frame_offsets';
}

export function withField(spec: JsonObject, path: string[], value: unknown): JsonObject {
  const result = withValue(spec, path, value);
  // Clearing the last column's seconds must not switch the form to frames.
  return path[0] === 'delta_timestamps' ? { ...result, delta_timestamps: result.delta_timestamps ?? {} } : result;
}

export function tableOf(spec: unknown) {
  return namesIn(valueAt(spec, ['query', 'table']))[0];
}
