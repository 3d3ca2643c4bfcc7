import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, requires, test } from './fixtures';
import {
  choose,
  createAndPin,
  expectAccessible,
  expectCuration,
  expectFirstBatch,
  expectSamples,
  getJson,
  HOSTILE,
  pin,
  postJson,
  press,
} from './helpers';

/** Public files that the repository does not hold. */
const DATA = process.env.SAMPLE_DATA ?? '';

async function upload(page: Page, file: string | { name: string; text: string }) {
  await page.goto('/import');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Upload files' }).click();
  await (
    await chooser
  ).setFiles(
    typeof file === 'string'
      ? join(DATA, file)
      : { name: file.name, mimeType: 'text/plain', buffer: Buffer.from(file.text) },
  );
}

async function importAndDefine(page: Page) {
  await expect(page.getByRole('group', { name: 'first rows' })).toBeVisible();
  await page.getByRole('button', { name: 'Start import' }).click();
  await page.getByRole('link', { name: 'Define a dataset' }).click();
}

test.beforeEach(({ refusals }) => {
  refusals.push(422);
});

test('an ambiguous file is corrected before its import, and exported as series', async ({ page, request }) => {
  const days = Array.from({ length: 12 }, (_, day) => `007;${day + 1}/04/2025;${day},5;${HOSTILE}`);
  await upload(page, { name: 'shops.csv', text: ['shop;day;sold;note', ...days].join('\r\n') });
  await expect(page.getByRole('alert')).toContainText(/'day'.*Set “Date order” to day first/);
  await expect(page.getByLabel('Separator')).toBeVisible();
  await page.getByLabel('Date order').selectOption('Day first');
  await page.getByLabel('Type of sold').selectOption('FLOAT');
  await page.getByLabel('Only rows where').fill('sold > 11');
  await expect(page.getByRole('row', { name: `007 2025-04-12 11.5 ${HOSTILE}` })).toBeVisible();
  await page.getByLabel('Only rows where').clear();
  await expect(page.getByRole('row', { name: `007 2025-04-02 1.5 ${HOSTILE}` })).toBeVisible();
  await expectAccessible(page);
  await importAndDefine(page);

  await choose(page, 'Group by', 'shop');
  await choose(page, 'Order by', 'day');
  await page.getByLabel('Period').fill('D');
  await page.getByLabel('Offsets of sold').fill('-3..1');
  await expectSamples(page, 8);
  await expect(page.getByRole('figure', { name: 'sold' })).toContainText('Context, 3 steps');
  await expectAccessible(page);
  await createAndPin(page);

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByLabel('Content').selectOption('series');
  await page.getByLabel('Format').selectOption('Arrow file');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Start export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'shops.feather' }).click();
  expect(readFileSync(await (await download).path(), 'latin1')).toMatch(/^ARROW1.*item_id.*007/s);

  // A review counts periods, and the definition keeps times.
  const trim = [{ group: '007', first: Date.UTC(2025, 3, 3) / 86_400_000 }];
  const { spec } = await postJson<{ spec: object }>(request, '/datasets/shops/edits', { trim, period_numbers: true });
  expect(spec).toMatchObject({ curation: { trim: [{ first: '2025-04-03' }] } });
  await expectCuration(request, 'shops', { trim });

  const run = await postJson<{ id: string }>(request, '/runs', { version: await pin(request, 'shops'), batch_size: 2 });
  await page.goto(`/runs/${run.id}`);
  const sample = page.getByRole('link', { name: /^007, 2025-04-/ }).first();
  const day = (await sample.innerText()).slice(-10);
  await sample.click();
  await expect(page.getByRole('timer')).toHaveText(day);
});

test('Unix times with a gap and no id become one series, which is trimmed at its own days', async ({
  page,
  request,
}) => {
  const days = [1, 2, 3, 6, 7, 8];
  const lines = days.map((day) => `${Date.UTC(2025, 3, day, -9)},${day}.5`);
  await upload(page, { name: 'meter.csv', text: ['at,used', ...lines].join('\n') });
  await importAndDefine(page);
  await page.getByLabel('No id column').check();
  await choose(page, 'Order by', 'at');
  await page.getByLabel('Period').fill('D');
  await page.getByLabel('Time unit').selectOption('ms');
  await page.getByLabel('Missing rows').selectOption('split');
  await page.getByLabel('Offsets of used').fill('0, 1');
  await expectSamples(page, 4);
  await page.getByRole('button', { name: 'Create dataset' }).click();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByRole('button', { name: 'Pin version' }).click();
  await expect(page.getByRole('alert')).toContainText('follow the calendar of UTC');

  await page.goto('/datasets/meter?tab=design');
  await page.getByRole('combobox', { name: 'Time zone' }).fill('Asia/Tokyo');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
  await page.goto('/datasets/meter');
  await page.getByRole('link', { name: 'All rows' }).click();
  await expect(page.getByRole('timer')).toBeVisible();
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'i');
  await expect
    .poll(async () => (await getJson<{ spec: object }>(request, '/datasets/meter')).spec)
    .toMatchObject({ curation: { trim: [{ group: [], first: '2025-04-06' }] } });
});

test('texts are filtered and tokenized by an uploaded tokenizer', async ({ page }) => {
  const texts = ['a b', 'a', 'b b a b', 'a a a a a a a a'];
  await upload(page, {
    name: 'texts.jsonl',
    text: texts.map((text) => JSON.stringify({ text, raw: text })).join('\n'),
  });
  await importAndDefine(page);
  await page.getByText('Sequences', { exact: true }).click();
  await choose(page, 'Tokenize', 'text');
  const tokenizer = {
    pre_tokenizer: { type: 'Whitespace' },
    model: { type: 'WordLevel', vocab: { a: 5, b: 6 }, unk_token: 'a' },
  };
  await page
    .getByLabel('Tokenizer file')
    .setInputFiles({ name: 't.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(tokenizer)) });
  await expect(page.getByText('[5, 6]', { exact: true })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Text of text' })).toHaveText('a b');
  await page.getByRole('button', { name: 'Add a filter' }).click();
  await choose(page, 'Column', 'raw');
  await page.getByLabel('Most').fill('7');
  await choose(page, 'Length of a sample', 'text');
  await expect(page.getByRole('region', { name: 'Rows dropped' })).toContainText('1 row by element_bytes');
  await expect(page.getByRole('figure', { name: 'Lengths' })).toContainText('from 1 to 4');
  await expectAccessible(page);
});

test.describe('public files go from upload to batches', () => {
  test.beforeEach(() => requires(DATA !== '', 'sample-data', 'Name its folder in SAMPLE_DATA.'));

  test('daily sales, split by time', async ({ page }) => {
    await upload(page, 'timeseries/m5_sales_exog_small.csv');
    await importAndDefine(page);
    await choose(page, 'Group by', 'unique_id');
    await choose(page, 'Order by', 'ds');
    await page.getByLabel('Period').fill('D');
    await page.getByLabel('Offsets of y', { exact: true }).fill('-28..6');
    await page.getByLabel('Splits by time').fill('train ..2016-06-01, val 2016-06-01..');
    await page.getByLabel('Split served').selectOption('val');
    await expectSamples(page, 8 * (19 - 6));
    await createAndPin(page);
    await expectFirstBatch(page);
  });

  test('quarterly tourism', async ({ page }) => {
    await upload(page, 'timeseries/tourism.csv');
    await importAndDefine(page);
    await choose(page, 'Group by', 'Region', 'State', 'Purpose');
    await choose(page, 'Order by', 'Quarter');
    await page.getByLabel('Period').fill('Q');
    await page.getByLabel('Offsets of Trips').fill('-8..3');
    await expectSamples(page, 304 * (80 - 11));
    await createAndPin(page);
    await expectFirstBatch(page);
  });

  test('a zarr folder of episodes, with its hidden files', async ({ page }) => {
    await page.goto('/import');
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Upload a folder' }).click();
    await (await chooser).setFiles(join(DATA, 'raw/pusht_first_six.zarr'));
    await page.getByLabel('Frame rate').pressSequentially('12.5');
    await page.getByLabel('Task').fill('Push the T');
    await page.getByRole('combobox', { name: 'New names' }).fill('img=observation.image');
    await press(page, 'Enter');
    await expect(page.getByRole('columnheader', { name: 'observation.image' })).toBeVisible();
    await expect(page.getByRole('cell', { name: '0.08', exact: true })).toBeVisible();
    await expectAccessible(page);
    await importAndDefine(page);
    await expectSamples(page, 895);
    await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Push the T');
    await createAndPin(page);
    await expectFirstBatch(page);
  });

  test('questions and answers, within a token budget', async ({ page }) => {
    await upload(page, 'text/gsm8k_test.jsonl');
    await importAndDefine(page);
    await page.getByText('Sequences', { exact: true }).click();
    await choose(page, 'Tokenize', 'question', 'answer');
    await page.getByLabel('Column to join into').fill('ids');
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await page.getByLabel('Parts of ids').fill('question, [10], answer');
    await choose(page, 'Length of a sample', 'ids');
    await expect(page.getByRole('img', { name: 'Histogram of lengths' })).toBeVisible();
    await expectSamples(page, 1319);
    await createAndPin(page);
    await expectFirstBatch(page);
    await expect(page.getByText('4,096 tokens')).toBeVisible();
  });
});
