import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';
import {
  button,
  define,
  expectAccessible,
  expectCuration,
  expectOpen,
  expectSamples,
  getJson,
  HOSTILE,
  pin,
  postJson,
  press,
} from './helpers';

test('steps come from a preset, are mended in the form, and a diff warns of new statistics', async ({
  page,
  request,
  refusals,
}) => {
  refusals.push(422);
  await define(request, 'stepped', { columns: ['observation.state', 'action'] });
  await page.goto('/datasets/stepped?tab=design');
  await page.getByLabel("Use a policy's steps").selectOption('pi0');
  const step = (number: number) => page.getByRole('group', { name: `Step ${number}`, exact: true });
  await expect(step(1).getByLabel('Dimensions', { exact: true })).toHaveValue('0..4');
  await expect(page.getByLabel('Offsets of action')).toHaveValue('0..49');

  await step(1).getByLabel('Dimensions', { exact: true }).fill('0, elbow');
  await expect(step(1).getByLabel('Dimensions', { exact: true })).toHaveAccessibleDescription(/elbow_flex/);
  await step(1).getByLabel('Dimensions', { exact: true }).fill('0..2');
  await step(3).getByLabel('By').selectOption('Min and max');
  await page.getByLabel('Add a step').selectOption('Select dimensions');
  await step(6).getByLabel('Dimensions').fill('2, 0');
  await expect(page.getByRole('figure', { name: 'action' }).getByRole('button')).toHaveText([
    /elbow_flex/,
    /shoulder_pan/,
  ]);
  await page.getByRole('tab', { name: 'Transforms' }).click();
  await expect(page.getByRole('img', { name: /^Histogram of action .* after$/ })).toHaveCount(2);
  await expect(page.getByRole('figure', { name: 'observation.state elbow_flex' })).toContainText(
    'An outlier sets its range',
  );
  await expectAccessible(page);

  await button(page, 'Pin').click();
  await button(page, 'Pin version').click();
  await page.getByRole('link', { name: 'Open version' }).click();
  await page.getByRole('tab', { name: 'Transforms' }).click();
  const download = page.waitForEvent('download');
  await button(page, 'Download for the robot').click();
  const saved: unknown = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
  expect(saved).toEqual(await getJson(request, `${new URL(page.url()).pathname}/transforms`));

  await postJson(request, '/datasets/stepped/edits', { exclude: [{ group: 6 }] });
  await page.goto(`/versions/${await pin(request, 'stepped')}?tab=changes`);
  await expect(page.getByRole('alert')).toContainText("must not use the other's transforms");
  await expect(page.getByRole('region', { name: 'Fitted statistics' }).getByRole('figure')).toHaveCount(2);
});

test('an episode is annotated by keyboard, beside the labels of a model', async ({ page, request }) => {
  await define(request, 'annotated');
  await page.goto('/datasets/annotated/review?episode=1');
  await expectOpen(page, 1);
  const lane = (name: string) => page.getByRole('group', { name: `Lane of ${name}` }).getByRole('img');
  const annotate = async (text: string) => {
    await page.getByRole('textbox', { name: 'Subtask' }).fill(text);
    await press(page, 'Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  };

  await press(page, 'Shift+ArrowRight', 'a');
  await annotate(HOSTILE);
  await press(page, 'Shift+ArrowRight', 'a');
  await annotate('lift');
  const theirs = { group: 1, first: 70, last: 75 };
  await postJson(request, '/datasets/annotated/edits', { skip: [theirs] });
  await press(page, 'Shift+ArrowRight', 'm', 'Shift+ArrowRight');
  await expect(page.getByRole('img', { name: 'The marked stretch' })).toBeVisible();
  await press(page, 'a');
  await annotate('2');
  await press(page, 'm', 'ArrowLeft', 'ArrowLeft', 'g', 'y', 'Shift+Y');

  await expect(lane('subtask')).toHaveText([HOSTILE, 'lift', 'lift']);
  await expect(lane('success')).toHaveText(['Failure']);
  await expect(lane('skips')).toHaveCount(2);
  await expectAccessible(page);
  await press(page, 'Delete', 'Delete', 'u');
  await expectCuration(request, 'annotated', {
    columns: { subtask: { type: 'text', default: '' }, success: { type: 'boolean', default: true } },
    relabel: [
      { group: 1, column: 'subtask', value: HOSTILE, first: 0, last: 10 },
      { group: 1, column: 'subtask', value: 'lift', first: 11, last: 20 },
      { group: 1, column: 'subtask', value: 'lift', first: 30, last: 40 },
      { group: 1, column: 'success', value: false },
    ],
    skip: [theirs],
  });

  await page.goto('/datasets/annotated?tab=design');
  await expect(page.getByRole('checkbox', { name: 'subtask' })).toBeChecked();
  await page.getByLabel('Anchor filter').fill('success = false');
  const { rows } = await getJson<{ rows: { id: string } }>(request, '/datasets/annotated/review');
  const lengths = (await getJson<{ rows: number[] }>(request, `/versions/${rows.id}/gallery`)).rows;
  await expectSamples(page, (lengths[1] ?? 0) - 6);
});

test("a mixture's form makes two unlike robots agree", async ({ page, request, refusals }) => {
  refusals.push(422);
  const [front, wrist] = ['observation.images.front', 'observation.images.wrist'];
  await define(request, 'wide-robot', {
    columns: [front, 'action', 'observation.state'],
    frame_offsets: { action: [0, 1, 2] },
  });
  await define(request, 'narrow-robot', {
    columns: [wrist, 'action'],
    images: { [wrist]: { resize: [32, 48] } },
    transforms: [{ op: 'select', column: 'action', dims: [0, 1] }],
  });
  await Promise.all([pin(request, 'wide-robot'), pin(request, 'narrow-robot')]);
  await page.goto('/new-dataset?kind=mixture');
  for (const name of ['wide-robot', 'narrow-robot']) {
    await page.getByLabel('Add a part').selectOption(name);
    await expect(page.getByRole('group', { name: `Part ${name}` })).toBeVisible();
  }

  await expect(button(page, 'Pad action to one width')).toBeVisible();
  await expectAccessible(page);
  for (const offer of [
    `Rename ${wrist} to ${front}`,
    `Resize ${front} to 32 × 48`,
    'Give action the longest window in every part',
    'Normalise action in each part, and pad to one width',
    'Fill observation.state with zeros where a part has none',
  ]) {
    await button(page, offer).click();
    await expect(button(page, offer)).toBeHidden();
  }

  await expect(page.getByRole('group', { name: 'Make the parts agree' })).toBeHidden();
  await expect(page.getByRole('status').filter({ hasText: /\d samples/ })).toBeVisible();
  await expect(page.getByRole('img', { name: 'Chart of action by offset' })).toBeVisible();
  await expect(button(page, /^Use the \d+ columns/)).toBeHidden();
});
