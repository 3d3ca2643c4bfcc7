import { expect, test } from 'vitest';
import { onOtherTable } from './otherTable';
import { withoutStale } from './temporal/stale';

test('another table keeps the settings that its columns allow', () => {
  const robot = {
    query: { table: 'a.old', snapshot: 3, where: 'x > 1' },
    columns: ['action', 'top'],
    frame_offsets: { action: [0, 1], top: [-1, 0] },
    images: { top: { resize: [8, 8] } },
    order_key: 'day',
    freq: 'D',
    stride: 2,
  };
  expect(onOtherTable(robot, 'a.new', ['action'])).toEqual({
    query: { table: 'a.new', where: 'x > 1' },
    columns: ['action'],
    frame_offsets: { action: [0, 1] },
    stride: 2,
  });
  expect(onOtherTable(robot, 'a.copy', ['action', 'top', 'day'])).toEqual({
    ...robot,
    query: { table: 'a.copy', where: 'x > 1' },
  });

  const documents = {
    tokenize: { columns: ['text'], tokenizer: 'bytes' },
    filters: [
      { type: 'element_bytes', column: 'text' },
      { type: 'element_range', column: 'n' },
    ],
    concat: { all: [{ column: 'text' }, { value: [10] }] },
    part_lengths: true,
    rename: { all: 'ids' },
    length_columns: ['ids'],
  };
  expect(onOtherTable(documents, 'a.new', ['n'])).toEqual({
    query: { table: 'a.new' },
    filters: [documents.filters[1]],
  });
});

const shop = {
  tables: { users: {}, orders: {}, items: {} },
  links: {
    buyer: { from: 'orders', column: 'user', to: 'users' },
    item: { from: 'orders', column: 'item', to: 'items' },
  },
  entity: { table: 'users' },
  features: { age: { column: 'age' }, kinds: { agg: 'count', rows: { path: ['~buyer', 'item'] } } },
  labels: { target: { agg: 'count', rows: { path: ['~buyer'] } } },
  neighborhoods: { main: { hops: [{ '~buyer': 5 }, { item: 1 }], fields: { items: { price: { column: 'price' } } } } },
};

test('another entity drops all that was said of the first', () => {
  const { tables, links } = shop;
  expect(withoutStale({ ...shop, entity: { table: 'items' } }, shop)).toEqual({
    tables,
    links,
    entity: { table: 'items' },
  });
});

test('removing a table drops only what led through it', () => {
  const rest = { tables: { users: {}, orders: {} }, links: { buyer: shop.links.buyer } };
  expect(withoutStale({ ...shop, ...rest }, shop)).toEqual({
    ...shop,
    ...rest,
    features: { age: { column: 'age' } },
    neighborhoods: { main: { hops: [{ '~buyer': 5 }] } },
  });
});
