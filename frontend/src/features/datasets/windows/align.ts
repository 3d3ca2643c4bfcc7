import type { Topic } from '@/api/streams';
import { asObject, valueAt, withValue, type JsonObject } from '@/lib/json';
import type { TableColumn } from './ColumnFields';
import { namesIn, withColumnRenamed } from './spec';

/** The columns that every aligned row has. */
const STANDARD = {
  recording: 'BIGINT',
  episode_index: 'BIGINT',
  frame_index: 'BIGINT',
  timestamp: 'FLOAT',
  index: 'BIGINT',
  task: 'STRING',
  task_index: 'BIGINT',
};

/** Each aligned column, with its source or the several that it joins. */
export function alignedSources(spec: JsonObject): [string, JsonObject[]][] {
  return Object.entries(asObject(valueAt(spec, ['align', 'columns']))).map(([name, sources]) => [
    name,
    [sources].flat().map(asObject),
  ]);
}

export function isPicture({ field }: JsonObject) {
  return field == null;
}

/** The columns of the rows that `align` makes. The rest of a spec names these, and not the table's. */
export function alignedColumns(spec: JsonObject): TableColumn[] {
  const own = alignedSources(spec).map(([name, sources]) => ({ name, type: '', isCamera: sources.some(isPicture) }));
  const standard = Object.entries(STANDARD).map(([name, type]) => ({ name, type, isCamera: false }));
  return [...own, ...standard.filter(({ name }) => !own.some((column) => column.name === name))];
}

export function usedTopics(spec: JsonObject) {
  const sources = [...alignedSources(spec).flatMap(([, each]) => each), valueAt(spec, ['align', 'episodes'])];
  return sources.flatMap((source) => namesIn(valueAt(source, ['topic'])));
}

/** Sets a column's sources. A new column is also served, and one with no source left goes, with its settings. */
export function withSources(spec: JsonObject, column: string, sources: JsonObject[]): JsonObject {
  if (sources.length === 0) {
    return withAlignedRenamed(spec, column, undefined);
  }
  const path = ['align', 'columns', column];
  const isListed = Array.isArray(spec.columns) && valueAt(spec, path) === undefined;
  const served = isListed ? { ...spec, columns: [...new Set([...namesIn(spec.columns), column])] } : spec;
  return withValue(served, path, sources.length === 1 ? sources[0] : sources);
}

/** Renames an aligned column wherever the spec names it. With no new name, it is removed. */
export function withAlignedRenamed(spec: JsonObject, from: string, to: string | undefined): JsonObject {
  const align = asObject(spec.align);
  const columns = Object.entries(asObject(align.columns)).flatMap(([name, sources]) =>
    name !== from ? [[name, sources] as const] : to === undefined ? [] : [[to, sources] as const],
  );
  const followed = ['clock', 'task']
    .filter((field) => align[field] === from)
    .reduce((each, field) => withValue(each, [field], to), align);
  return { ...withColumnRenamed(spec, from, to), align: { ...followed, columns: Object.fromEntries(columns) } };
}

/** Replaces `align`, and drops the settings of the columns that the new one lacks. */
export function withAlign(spec: JsonObject, align: JsonObject | undefined): JsonObject {
  const kept = asObject(align?.columns);
  const lost = alignedSources(spec).filter(([name]) => !Object.hasOwn(kept, name));
  return withValue(
    lost.reduce((each, [name]) => withColumnRenamed(each, name, undefined), spec),
    ['align'],
    align,
  );
}

export function hasPictures({ kind }: Topic) {
  return kind === 'image' || kind === 'depth';
}

/** Whether a source gives numbers, which can be joined to others and compared with a camera's motion. */
export function givesNumbers({ topic, field }: JsonObject, topics: Topic[]) {
  const fields = topics.find((each) => each.topic === topic)?.fields ?? [];
  return field != null && !fields.some(({ path, type }) => path === field && type === 'string');
}

/** A topic's fields, each after the messages that hold it, since a message gives all of its numbers. */
export function fieldPaths({ fields }: Topic) {
  const withParents = (path: string) => path.split('.').map((_part, last, parts) => parts.slice(0, last + 1).join('.'));
  return [...new Set(fields.flatMap(({ path, type }) => (type === 'string' ? path : withParents(path))))];
}

/** A first source for a topic: its pictures, or its likeliest field. */
export function sourceOf(topic: Topic): JsonObject {
  const paths = fieldPaths(topic);
  const likely = ['position', 'data', 'pose'].find((path) => paths.includes(path));
  const field = likely ?? paths.find((path) => !/^(header|timestamp|layout)\b/.test(path)) ?? paths[0];
  return {
    topic: topic.topic,
    ...(!hasPictures(topic) && { field }),
    ...(topic.header_time === 'sound' && { time: 'header' }),
  };
}

/** A name for a topic's column that no other column has. */
export function freeName(spec: JsonObject, topic: Topic) {
  const taken = alignedColumns(spec).map(({ name }) => name);
  const words = topic.topic.replace(/[^\p{L}\p{N}]+/gu, '_').replace(/^_|_$/g, '') || 'topic';
  const plain = hasPictures(topic) ? `observation.images.${words}` : words;
  return (
    [plain, ...taken.map((_name, count) => `${plain}_${count + 2}`)].find((name) => !taken.includes(name)) ?? plain
  );
}
