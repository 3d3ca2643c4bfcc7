import { formatExact } from './format';

/** A group's key as JSON that is the same for 3 and [3]. URLs name a group by it. */
export function groupId(key: unknown) {
  return JSON.stringify(Array.isArray(key) && key.length === 1 ? key[0] : key);
}

export function groupLabel(key: unknown) {
  if (Array.isArray(key) && key.length === 0) {
    return 'All rows';
  }
  const text = [key].flat().map(String).join(' / ');
  return [key].flat().every((part) => typeof part === 'number') ? `Episode ${text}` : text;
}

/** Such as "task is Wave from frame 10 up to frame 20". `nameOf` spells a bound. */
export function describeRelabel(
  { column, value, first, last }: Record<string, unknown>,
  nameOf = (bound: unknown) => (typeof bound === 'number' ? `frame ${bound}` : formatExact(bound)),
) {
  const range = [first != null && `from ${nameOf(first)}`, last != null && `up to ${nameOf(last)}`].filter(Boolean);
  return [`${formatExact(column)} is ${formatExact(value)}`, ...range].join(' ');
}
