import { expect, test } from 'vitest';
import { binsOf } from './bins';

test.each([
  [[0.1, 0.2, 0.3, 0.6, 0.7, 1.1, 2.3]],
  [[5, 5, 5]],
  [[0, null, 0]],
  [[0.25]],
  [[-1e-7, 3e-7, null]],
  [[-40, 17, 100_000]],
])('a bin counts exactly the values between its edges: %j', (values) => {
  const { edges, counts } = binsOf(values);
  const known = values.filter((value) => value !== null);

  expect(counts).toEqual(
    counts.map(
      (_, bin) => known.filter((value) => value >= Number(edges[bin]) && value < Number(edges[bin + 1])).length,
    ),
  );
  expect(counts.reduce((sum, count) => sum + count)).toBe(known.length);
});
