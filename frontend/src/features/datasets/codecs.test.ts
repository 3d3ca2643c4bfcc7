import { expect, test } from 'vitest';
import { codecs, format, parse } from './codecs';

test.each([
  ['0..3', [0, 1, 2, 3]],
  ['-1, 0', [-1, 0]],
  ['-3 .. -1 5,', [-3, -2, -1, 5]],
  ['1..-1', [1, 0, -1]],
  ['[2, 0, 2]', [2, 0, 2]],
  [' ', undefined],
])('offsets typed as "%s" keep their order and duplicates', (text, offsets) => {
  expect(parse(codecs.offsets, text)).toEqual(offsets);
});

test.each(['0..', '1.5', '0-15', '0...3', 'a', '0..1500000000'])('"%s" is not misread as offsets', (text) => {
  expect(parse(codecs.offsets, text)).toBe(text);
});

test('every list of up to five offsets is read back as it was written', () => {
  let lists: number[][] = [[]];
  for (let length = 1; length <= 5; length++) {
    lists = lists.flatMap((list) => [-2, -1, 0, 1].map((offset) => [...list, offset]));
    for (const list of lists) {
      expect(parse(codecs.offsets, format(codecs.offsets, list))).toEqual(list);
    }
  }
});

test('runs are written as ranges', () => {
  expect(format(codecs.offsets, [-8, -1, 0, 1, 2, 4, 5])).toBe('-8, -1..2, 4, 5');
});

test('a size needs exactly two whole numbers', () => {
  expect(parse(codecs.size, '96x128')).toEqual([96, 128]);
  expect(parse(codecs.size, format(codecs.size, [96, 128]))).toEqual([96, 128]);
  expect(parse(codecs.size, '96')).toBe('96');
  expect(parse(codecs.size, '96.5, 1')).toBe('96.5, 1');
});

test('pairs are read back as they were written, and a repeated name is not dropped', () => {
  expect(parse(codecs.fractions, 'train: .9, held out 0.1,')).toEqual({ train: 0.9, 'held out': 0.1 });
  expect(parse(codecs.renames, format(codecs.renames, { 'a.b': 'c' }))).toEqual({ 'a.b': 'c' });
  expect(parse(codecs.fractions, 'train 0.5, train 0.5')).toBe('train 0.5, train 0.5');
});

test.each([
  [
    codecs.parts,
    'question, [10,11], "a, b", ["x, y"]',
    [{ column: 'question' }, { value: [10, 11] }, { column: 'a, b' }, { value: ['x, y'] }],
  ],
  [
    codecs.ranges,
    'train ..2016 Q1, val 2016 Q1.., all -5..7',
    { train: { until: '2016 Q1' }, val: { from: '2016 Q1' }, all: { from: -5, until: 7 } },
  ],
])('parts and ranges are written as they are read', (codec, text, value) => {
  expect(parse(codec, text)).toEqual(value);
  expect(format(codec, value)).toBe(text);
});

test('a list that is left open is not misread as parts', () => {
  expect(parse(codecs.parts, 'a, [1, b')).toBe('a, [1, b');
});
