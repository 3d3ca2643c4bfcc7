import { expect, test } from 'vitest';
import { printJson, sameJson } from '@/lib/json';
import { chosenColumns, withColumns, withField, withKey } from './spec';

const spec = {
  query: { table: 'robots.pick', tag: 'monday' },
  columns: ['camera.top', 'action'],
  frame_offsets: { 'camera.top': [-1, 0], action: [0, 1] },
  images: { 'camera.top': { resize: [8, 8] } },
  pad_values: { action: 0 },
  anchor_row_ids: [],
};

test('an edit keeps the fields that the form does not show', () => {
  expect(withField(spec, ['query', 'where'], 'x > 1')).toEqual({ ...spec, query: { ...spec.query, where: 'x > 1' } });
});

test('clearing a field leaves no empty object behind', () => {
  expect(withField(spec, ['images', 'camera.top', 'resize'], undefined)).not.toHaveProperty('images');
});

test('a column that is dropped takes its settings with it', () => {
  expect(withColumns(spec, ['action'])).toEqual({
    ...spec,
    columns: ['action'],
    frame_offsets: { action: [0, 1] },
    images: {},
  });
});

test('a key is never a column', () => {
  expect(withKey(spec, 'order_key', ['action']).columns).toEqual(['camera.top']);
  expect(chosenColumns({ group_key: ['a', 'b'] }, ['a', 'b', 'frame_index', 'x'])).toEqual(['x']);
});

test('the JSON view holds the same spec', () => {
  expect(JSON.parse(printJson(spec))).toEqual(spec);
  expect(sameJson({ a: 1, b: [1, 2] }, { b: [1, 2], a: 1 })).toBe(true);
  expect(sameJson({ b: [1, 2] }, { b: [2, 1] })).toBe(false);
});
