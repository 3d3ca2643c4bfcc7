import { expect, test } from 'vitest';
import { flatNumbers, inOffsetOrder, nearest, paddedSpans } from './signals';

test('values and padding follow their offsets into rising order', () => {
  const track = {
    name: 'x',
    offsets: [10, -1, 10, 2],
    values: ['c', 'a', 'c', 'b'],
    padded: [true, false, true, false],
  };

  expect(inOffsetOrder(track)).toEqual({
    name: 'x',
    offsets: [-1, 2, 10],
    values: ['a', 'b', 'c'],
    padded: [false, false, true],
  });
});

test('padding at both ends gives two spans that stop short of real rows', () => {
  const track = { name: 'x', offsets: [-2, -1, 0, 4], values: [], padded: [true, true, false, true] };

  expect(paddedSpans(track)).toEqual([
    [-2, -0.5],
    [2, 4],
  ]);
});

test('a track shows its offset nearest the playhead', () => {
  expect(nearest([-8, 0, 5], 4)).toBe(2);
  expect(nearest([-8, 0, 5], -5)).toBe(0);
});

test('nulls and NaN are gaps, not zeros', () => {
  expect(
    flatNumbers([
      [1, null],
      ['NaN', '9007199254740992'],
    ]),
  ).toEqual([1, null, null, 2 ** 53]);
});
