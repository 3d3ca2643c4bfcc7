import { expect, test } from 'vitest';
import { type Edits, editsOf, inverse, patched, UNEDITED } from './edits';

const wave = { column: 'task', value: 'Wave', last: 9 };
const rest = { column: 'task', value: 'Rest', first: 10 };
const patch = (from: Partial<Edits>, to: Partial<Edits>) => [
  { group: [3], from: { ...UNEDITED, ...from }, to: { ...UNEDITED, ...to } },
];

test("a patch and its undoing leave another curator's edits of the same episode", () => {
  const theirs = editsOf({
    curation: {
      exclude: [{ group: 3 }],
      trim: [{ group: 3, last: 40 }],
      relabel: [{ group: 3, ...rest }],
      skip: [{ group: 3, first: 1 }],
    },
    kept: [],
  });
  const mine = patch({}, { trim: { first: 5 }, relabel: [wave], skip: [{ last: 2 }] });

  const both = patched(theirs, mine);
  expect(both.get('3')).toEqual({
    keep: false,
    exclude: {},
    trim: { first: 5, last: 40 },
    relabel: [wave, rest],
    skip: [{ first: 1 }, { last: 2 }],
  });
  expect(patched(both, mine)).toEqual(both);
  expect(patched(both, inverse(mine))).toEqual(theirs);
});

test('removing the last bound removes the trim', () => {
  const trimmed = patch({}, { trim: { first: 5 } });
  expect(patched(new Map(), [...trimmed, ...inverse(trimmed)]).get('3')).toEqual(UNEDITED);
});
