import { asObject, valueAt, withValue, type JsonObject } from '@/lib/json';
import { namesIn } from './windows/spec';

/** The fields that list columns, and those that map a column to a setting. */
const LISTS = [['columns'], ['group_key'], ['anchor_columns'], ['tokenize', 'columns'], ['chunk', 'columns']];
const MAPS = ['frame_offsets', 'delta_timestamps', 'pad_values', 'null_values', 'images'];

/** Each field that has no meaning without another. */
const DEPENDENTS: [string[], string[][]][] = [
  [['tokenize', 'columns'], [['tokenize']]],
  [['chunk', 'columns'], [['chunk']]],
  [['order_key'], [['freq'], ['timezone'], ['time_unit'], ['splits', 'ranges']]],
  [['concat'], [['part_lengths']]],
];

/**
 * A spec for another table. It keeps every setting that the new table's columns allow. The others would no longer show
 * in the form, and so could not be mended there.
 */
export function onOtherTable(spec: JsonObject, table: string, columns: string[]): JsonObject {
  const has = (name: unknown) => columns.some((column) => column === name);
  const entries = (field: string) => Object.entries(asObject(spec[field]));
  let result: JsonObject = { ...spec, query: withValue({ table }, ['where'], valueAt(spec, ['query', 'where'])) };
  const keep = (path: string[], before: unknown[], kept: unknown[], value: unknown = kept) => {
    if (kept.length < before.length) {
      result = withValue(result, path, kept.length > 0 ? value : undefined);
    }
  };
  const keepEntries = (field: string, test: (name: string, value: unknown) => boolean) => {
    const kept = entries(field).filter(([name, value]) => test(name, value));
    keep([field], entries(field), kept, Object.fromEntries(kept));
  };

  for (const path of [...LISTS, ['order_key']]) {
    const names = namesIn(valueAt(spec, path));
    keep(path, names, names.filter(has));
  }
  MAPS.forEach((field) => keepEntries(field, has));
  const readsKnown = (part: unknown) =>
    namesIn([valueAt(part, ['column']), valueAt(part, ['columns'])].flat()).every(has);
  const filters = [spec.filters ?? []].flat();
  keep(['filters'], filters, filters.filter(readsKnown));
  keepEntries('concat', (_name, parts) => [parts].flat().every(readsKnown));

  const isServed = (name: string) => has(name) || valueAt(result, ['concat', name]) !== undefined;
  keepEntries('rename', isServed);
  const lengths = namesIn(spec.length_columns);
  const renamed = Object.values(asObject(result.rename));
  keep(
    ['length_columns'],
    lengths,
    lengths.filter((name) => isServed(name) || renamed.includes(name)),
  );

  for (const [needed, dependents] of DEPENDENTS) {
    if (valueAt(spec, needed) !== undefined && valueAt(result, needed) === undefined) {
      result = dependents.reduce((each, path) => withValue(each, path, undefined), result);
    }
  }
  // Seconds need a frame rate, and a rate alone is an error.
  return spec.delta_timestamps !== undefined && result.delta_timestamps === undefined
    ? withValue(withValue(result, ['fps'], undefined), ['tolerance_s'], undefined)
    : result;
}
