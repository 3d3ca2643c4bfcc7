import { expect, test } from 'vitest';
import { editsOf, inverse, patched, relabelAt, toRequest, UNEDITED, withRelabel } from './edits';

const label = { column: 'task', value: 'wave', first: 5 };
const stored = editsOf({
  kept: [[1]],
  curation: { trim: [{ group: [1], last: 9 }], relabel: [{ group: 1, ...label }], exclude: [{ group: ['a', 2] }] },
});

test('the spellings of a key mean one episode', () => {
  expect([...stored]).toEqual([
    ['1', { keep: true, exclude: null, trim: { last: 9 }, relabel: [label] }],
    ['["a",2]', { ...UNEDITED, exclude: {} }],
  ]);
});

test("undo takes back its own edit, and leaves another curator's later one", () => {
  const mine = [{ group: 1, edits: { keep: false, exclude: { reason: 'dark' } } }];
  const theirs = [{ group: 1, edits: { trim: { first: 2 } } }];

  expect(patched(stored, [...mine, ...theirs, ...inverse(stored, mine)])).toEqual(patched(stored, theirs));
  expect(toRequest(inverse(stored, mine))).toMatchObject({ keep: [1], trim: [], clear: { exclude: [1], trim: [] } });
});

test('the latest relabel that covers a frame decides it', () => {
  const whole = { column: 'task', value: 'rest' };
  const edits = { ...UNEDITED, relabel: withRelabel([whole], label) };

  expect([4, 5].map((frame) => relabelAt(edits, 'task', frame)?.value)).toEqual(['rest', 'wave']);
  expect(withRelabel(edits.relabel, whole)).toEqual([whole]);
});
