import { expect, test } from 'vitest';
import { editsOf } from './edits/edits';
import { Episodes } from './Episodes';
import { shownEpisodes } from './view';

const episodes = new Episodes({
  keys: [10, 11, 12, 13],
  first: [0, 0, 0, 0],
  rows: [30, 9, 100, 20],
  label_column: 'task',
  labels: ['pick', 'place'],
  label_of: [0, 1, 0, -1],
  measures: { jerk: [0.5, null as never, 0.1, 0.3] },
  findings: [
    { group: 12, check: 'blurry', detail: '' },
    { check: 'constant_dimension', detail: '' },
  ],
});
const edits = editsOf({
  kept: [10, 11],
  curation: { exclude: [{ group: 11 }], relabel: [{ group: 12, column: 'task', value: 'place' }] },
});

test.each([
  ['', [0, 1, 2, 3]],
  ['sort=length', [1, 3, 0, 2]],
  ['sort=jerk', [2, 3, 0, 1]],
  ['sort=jerk&reverse=1', [0, 3, 2, 1]],
  ['sort=findings', [2, 0, 1, 3]],
  ['task=place', [1, 2]],
  ['status=kept', [0]],
  ['status=unreviewed&finding=none', [3]],
  ['finding=any', [2]],
  ['range.jerk=0,0.5', [2, 3]],
  ['range.length=20,100&range.jerk=0.4,1', [0]],
])('the view "%s" shows %j', (query, shown) => {
  expect(shownEpisodes(episodes, edits, query)).toEqual(shown);
});
