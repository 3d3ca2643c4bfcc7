import { asObject, valueAt, type JsonObject } from '@/lib/json';

export function listOf(value: unknown) {
  return Array.isArray(value) ? value.map(asObject) : [];
}

/** An ISO 8601 duration of days at most, in milliseconds. */
export function milliseconds(duration: unknown) {
  const [, sign, ...parts] =
    /^([+-]?)P(?:([+-]?\d+)D)?(?:T(?:([+-]?\d+)H)?(?:([+-]?\d+)M)?(?:([+-]?[\d.]+)S)?)?$/i.exec(String(duration)) ?? [];
  const total = [86_400, 3600, 60, 1].reduce((sum, seconds, part) => sum + seconds * Number(parts[part] ?? 0), 0);
  return (sign === '-' ? -1000 : 1000) * total;
}

/** Each timed table's nodes and each list of events, as milliseconds from the anchor. */
export function inputsOf(row: JsonObject) {
  const anchor = Date.parse(String(row.anchor_time));
  const lists = [
    ...Object.values(asObject(row.neighborhoods)).flatMap((graph) =>
      Object.entries(asObject(valueAt(graph, ['nodes']))),
    ),
    ...Object.entries(asObject(row.events)),
  ];
  return lists
    .map(([name, rows]) => ({
      name,
      times: listOf(rows).flatMap(({ time }) => (typeof time === 'string' ? Date.parse(time) - anchor : [])),
    }))
    .filter(({ times }) => times.length > 0);
}

export function labelWindows(spec: unknown) {
  return Object.entries(asObject(valueAt(spec, ['labels']))).flatMap(([name, label]) => {
    const window = valueAt(label, ['rows', 'window']);
    return Array.isArray(window) ? { name, from: milliseconds(window[0]), until: milliseconds(window[1]) } : [];
  });
}
