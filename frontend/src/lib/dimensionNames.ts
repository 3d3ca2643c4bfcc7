import { isObject, valueAt } from './json';

/** A LeRobot feature names its dimensions in a list, in `{"motors": [...]}`, or in `{name: position}`. */
export function dimensionNames(features: unknown, column: string): string[] {
  return flatten(valueAt(features, [column, 'names']));
}

/** The feature's names if it has one for each dimension, else their positions. */
export function dimensionLabels(features: unknown, column: string, count: number) {
  const names = dimensionNames(features, column);
  return names.length === count ? names : Array.from({ length: count }, (_, at) => (count === 1 ? 'value' : `[${at}]`));
}

function flatten(names: unknown): string[] {
  if (Array.isArray(names)) {
    return names.flatMap(flatten);
  }
  if (!isObject(names)) {
    return typeof names === 'string' ? [names] : [];
  }
  return Object.values(names).every((value) => typeof value === 'number')
    ? Object.keys(names).sort((a, b) => Number(names[a]) - Number(names[b]))
    : Object.values(names).flatMap(flatten);
}
