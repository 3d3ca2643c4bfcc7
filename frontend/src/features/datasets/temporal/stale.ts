import { asObject, sameJson, valueAt, withValue, type JsonObject } from '@/lib/json';
import { namesIn } from '../windows/spec';
import { tablesOf, textAt } from './spec';

/** The fields that describe rows by their path from the entity. */
const FROM_THE_ENTITY = ['features', 'labels', 'events', 'timeline', 'require', 'neighborhoods'];

/** Drops the settings that a change of the entity, the tables or the links has left without meaning. */
export function withoutStale(spec: JsonObject, before: JsonObject): JsonObject {
  const entity = textAt(spec, 'entity', 'table') ?? '';
  const isKept = (table: string) => Object.hasOwn(asObject(spec.tables), table);
  const entityBefore = textAt(before, 'entity', 'table');
  if (entityBefore !== undefined && (entity !== entityBefore || !isKept(entity))) {
    const rest = Object.fromEntries(Object.entries(spec).filter(([field]) => !FROM_THE_ENTITY.includes(field)));
    return withValue(rest, ['entity'], isKept(entity) ? { table: entity } : undefined);
  }
  if (sameJson(spec.links, before.links) && sameJson(Object.keys(tablesOf(spec)), Object.keys(tablesOf(before)))) {
    return spec;
  }
  const isLinked = (step: string) => Object.hasOwn(asObject(spec.links), step.replace(/^~/, ''));
  let result = spec;
  const dropUnless = (path: string[], test: (name: string, value: unknown) => boolean) =>
    Object.entries(asObject(valueAt(spec, path)))
      .filter(([name, value]) => !test(name, value))
      .forEach(([name]) => (result = withValue(result, [...path, name], undefined)));

  for (const field of ['features', 'labels', 'events']) {
    dropUnless([field], (_name, value) => namesIn(valueAt(value, ['rows', 'path'])).every(isLinked));
  }
  dropUnless(['fit', 'columns'], isKept);
  for (const [name, neighbourhood] of Object.entries(asObject(spec.neighborhoods))) {
    const hops = [valueAt(neighbourhood, ['hops']) ?? []]
      .flat()
      .map((hop) => Object.fromEntries(Object.entries(asObject(hop)).filter(([step]) => isLinked(step))));
    const firstEmpty = hops.findIndex((hop) => Object.keys(hop).length === 0);
    dropUnless(['neighborhoods', name, 'fields'], isKept);
    result =
      firstEmpty === 0
        ? withValue(result, ['neighborhoods', name], undefined)
        : withValue(result, ['neighborhoods', name, 'hops'], firstEmpty < 0 ? hops : hops.slice(0, firstEmpty));
  }
  return result;
}
