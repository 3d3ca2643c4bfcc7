import { formatExact } from '@/lib/format';
import { asObject, valueAt, type JsonObject } from '@/lib/json';

/** The tokenizer of each served column that holds tokens, by the column's name after the spec's renames and a mixture's. */
export function tokenizersOf(spec: unknown, renames: JsonObject) {
  const tokenizer = String(valueAt(spec, ['tokenize', 'tokenizer']));
  const tokenized = [valueAt(spec, ['tokenize', 'columns']) ?? []].flat().map(String);
  const joined = Object.entries(asObject(valueAt(spec, ['concat'])))
    .filter(([, parts]) => [parts].flat().some((part) => tokenized.includes(String(valueAt(part, ['column'])))))
    .map(([name]) => name);
  const renamed = (name: string, by: unknown) => formatExact(valueAt(by, [name]) ?? name);
  return new Map(
    [...tokenized, ...joined].map((name) => [renamed(renamed(name, valueAt(spec, ['rename'])), renames), tokenizer]),
  );
}
