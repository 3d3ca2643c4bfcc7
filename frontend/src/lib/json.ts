export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function valueAt(root: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/** A copy with one value replaced. `undefined` removes it, along with objects that this leaves empty. */
export function withValue(root: JsonObject, [key = '', ...rest]: string[], value: unknown): JsonObject {
  let replacement = value;
  if (rest.length > 0) {
    const after = withValue(asObject(valueAt(root, [key])), rest, value);
    replacement = Object.keys(after).length > 0 ? after : undefined;
  }
  return Object.fromEntries(Object.entries({ ...root, [key]: replacement }).filter(([, item]) => item !== undefined));
}

export function pointerOf(path: string[]) {
  return path.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Equality that ignores the order of an object's fields. */
export function sameJson(left: unknown, right: unknown) {
  const sorted = (_key: string, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(left, sorted) === JSON.stringify(right, sorted);
}

/** Indented JSON that keeps a list of plain values on one line. */
export function printJson(value: unknown, indent = ''): string {
  if (isObject(value) && Object.keys(value).length > 0) {
    const inner = `${indent}  `;
    const fields = Object.entries(value).map(
      ([key, item]) => `${inner}${JSON.stringify(key)}: ${printJson(item, inner)}`,
    );
    return `{\n${fields.join(',\n')}\n${indent}}`;
  }
  return Array.isArray(value) ? `[${value.map((item) => printJson(item, indent)).join(', ')}]` : JSON.stringify(value);
}

/**
 * Merges two edits of one value, member by member. Where both changed the same member, `mine` wins, and its path is
 * added to `conflicts`.
 */
export function merged(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  conflicts: string[][],
  path: string[] = [],
): unknown {
  if (sameJson(mine, base) || sameJson(mine, theirs)) {
    return theirs;
  }
  if (sameJson(theirs, base)) {
    return mine;
  }
  if (!isObject(mine) || !isObject(theirs)) {
    conflicts.push(path);
    return mine;
  }
  const members = Object.keys({ ...theirs, ...mine }).map((key) => {
    const [was, own, other] = [base, mine, theirs].map((each) => valueAt(each, [key]));
    return [key, merged(was, own, other, conflicts, [...path, key])];
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}
