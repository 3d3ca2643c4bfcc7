import { isObject, valueAt } from '@/lib/json';

/** A LeRobot feature names its dimensions in a list, in `{"motors": [...]}`, or in `{name: position}`. */
export function dimensionNames(features: unknown, column: string): string[] {
  return flatten(valueAt(features, [column, 'names']));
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
