import { expect, test } from 'vitest';
import { inPlainWords, labelAt } from './wording';

test.each([
  ['/spec/frame_offsets/observation.state', 'Offsets, observation.state'],
  ['/spec/filters/1/min', 'Filter 2, min'],
  ['/spec/query/where', 'Row filter'],
  ['/spec/pad_values/a~1b', 'Pad values, a/b'],
  ['/spec/constructor', 'Constructor'],
  ['/spec', 'Definition'],
])('%s is called %s', (pointer, label) => {
  expect(labelAt(pointer)).toBe(label);
});

test.each([
  ['stride is 0. Give 1 or more.', '/spec/stride', '“Stride” is 0. Give 1 or more.'],
  ['filters[0].min is "a". Give a number.', '/spec/filters/0/min', '“Filter 1, min” is "a". Give a number.'],
  ['Set options.date_order to dmy or mdy.', '', 'Set “Date order” to day first or month first.'],
  ["Column 'group_key' isn't in order_key's table.", '', "Column 'group_key' isn't in “Order by”'s table."],
  ['frame_index has gaps. See windrow.limits.batch_size.', '', 'frame_index has gaps. See windrow.limits.batch_size.'],
  [
    'strid is not a known field. Use stride, group_key.',
    '/spec/strid',
    'strid is not a known field. Use stride, group_key.',
  ],
])('%s is put plainly', (detail, pointer, plain) => {
  expect(inPlainWords(detail, pointer)).toBe(plain);
});
