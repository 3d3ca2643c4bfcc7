import type { Schemas } from '@/api/client';
import { asObject, valueAt, withValue, type JsonObject } from '@/lib/json';
import { namesIn } from '../windows/spec';

export type Guesses = Schemas['Guesses'];
/** Each table's columns, keyed by the table's name in the spec. */
export type Columns = Map<string, { name: string; type: string }[]>;
export interface Link {
  from: string;
  column: string;
  to: string;
}

export function textAt(root: unknown, ...path: string[]) {
  return namesIn(valueAt(root, path))[0];
}

/** Maps each table's name in the spec to its name in the catalog. */
export function tablesOf(spec: JsonObject) {
  return Object.fromEntries(
    Object.entries(asObject(spec.tables)).map(([name, table]) => [name, textAt(table, 'table') ?? '']),
  );
}

export function linksOf(spec: JsonObject): [string, Link][] {
  return Object.entries(asObject(spec.links)).map(([name, link]) => [
    name,
    { from: textAt(link, 'from') ?? '', column: textAt(link, 'column') ?? '', to: textAt(link, 'to') ?? '' },
  ]);
}

export function freeName(wanted: string, taken: JsonObject) {
  let name = wanted;
  for (let number = 2; Object.hasOwn(taken, name); number++) {
    name = `${wanted}${number}`;
  }
  return name;
}

/** Sets the spec's tables. Removing a table also removes its links. */
export function withTables(spec: JsonObject, chosen: string[]): JsonObject {
  const tables = Object.fromEntries(
    Object.entries(asObject(spec.tables)).filter(([, table]) => chosen.includes(textAt(table, 'table') ?? '')),
  );
  for (const table of chosen.filter((name) => !Object.values(tablesOf(spec)).includes(name))) {
    tables[freeName(table.split('.').at(-1) ?? table, tables)] = { table };
  }
  const links = linksOf(spec).filter(([, { from, to }]) => Object.hasOwn(tables, from) && Object.hasOwn(tables, to));
  return { ...spec, tables, links: Object.fromEntries(links) };
}

export function nameOf(spec: JsonObject, link: Link) {
  return linksOf(spec).find(
    ([, { from, column, to }]) => from === link.from && column === link.column && to === link.to,
  )?.[0];
}

export function withLink(spec: JsonObject, { from, column, to }: Link): JsonObject {
  const links = asObject(spec.links);
  const name = nameOf(spec, { from, column, to }) ?? freeName(`${from}_${column.replace(/[_ ]?id$/i, '')}`, links);
  return { ...spec, links: { ...links, [name]: { from, column, to } } };
}

/** Adds the server's guessed keys, times and links to the spec, without changing anything already set. */
export function withGuesses(spec: JsonObject, { tables, links }: Guesses) {
  let result = links.reduce(withLink, spec);
  for (const [name, guess] of Object.entries(tables)) {
    for (const field of ['primary_key', 'time'] as const) {
      result = withValue(
        result,
        ['tables', name, field],
        textAt(spec, 'tables', name, field) ?? guess[field] ?? undefined,
      );
    }
  }
  return result;
}

/** The steps that start at any of these tables, each with the table that it leads to. */
export function stepsFrom(spec: JsonObject, tables: string[]) {
  return linksOf(spec).flatMap(([name, { from, to }]) => [
    ...(tables.includes(to) ? [{ step: `~${name}`, target: from }] : []),
    ...(tables.includes(from) ? [{ step: name, target: to }] : []),
  ]);
}

/** The steps from the entity to tables that have a time. */
export function timedSteps(spec: JsonObject, entity: string) {
  return stepsFrom(spec, [entity]).filter(({ target }) => textAt(spec, 'tables', target, 'time'));
}

/** The tables that a neighbourhood's hops reach. */
export function tablesReached(spec: JsonObject, neighbourhood: unknown) {
  const steps = [valueAt(neighbourhood, ['hops']) ?? []].flat().flatMap((hop) => Object.keys(asObject(hop)));
  const all = stepsFrom(spec, Object.keys(tablesOf(spec)));
  return [...new Set(all.filter(({ step }) => steps.includes(step)).map(({ target }) => target))];
}
