import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { confirm, expectAccessible, getJson, postJson } from './helpers';

async function expectFrameShown(page: Page, name: string) {
  const frame = page.getByRole('img', { name }).first();
  await expect.poll(() => frame.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
}

test('the demo opens on a pinned version with both cameras', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'pick-and-place' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'pick-and-place' }).click();
  await page.getByRole('link', { name: 'Latest pin: version 1' }).click();
  await page.reload();

  await expectFrameShown(page, 'observation.images.front at offset 0');
  await expectFrameShown(page, 'observation.images.wrist at offset 0');
  await expect(page.getByRole('button', { name: 'Show offset -1' }).first()).toContainText('pad');
  await expectAccessible(page);
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('button', { name: 'Show offset -1' }).first()).not.toContainText('pad');
});

test('a recording goes from import to a batch and a bookmark', async ({ page, request, server, refusals }) => {
  refusals.push(409, 422);
  cpSync(server.recording, join(server.home, 'monday'), { recursive: true });

  await page.goto('/import');
  await page.getByRole('button', { name: 'Browse' }).click();
  await page.getByRole('dialog').getByRole('button', { name: server.home }).click();
  await page.getByRole('button', { name: 'monday' }).click();
  await page.getByRole('combobox', { name: 'Table' }).fill('robots.monday');
  await page.getByRole('button', { name: 'Start import' }).click();
  await page.getByRole('link', { name: 'Open table' }).click();
  await expect(page.getByRole('columnheader', { name: '_ROW_ID' })).toBeVisible();
  await page.getByRole('tab', { name: 'Schema' }).click();
  await expect(page.getByRole('cell', { name: 'observation.state', exact: true })).toBeVisible();
  const { rows } = (await (await request.get('/api/v1/tables/robots.monday')).json()) as { rows: number };

  await page.getByRole('link', { name: 'Define a dataset' }).click();
  const count = page.getByRole('status').filter({ hasText: 'samples' });
  await page.getByLabel('Row filter').fill('episod = 1');
  await expect(page.getByLabel('Row filter')).toHaveAccessibleDescription(/no column 'episod'/);
  await page.getByLabel('Row filter').fill('');
  await page.getByLabel('Offsets of action').fill('0..15');
  await expect(count).toHaveText(`${(rows - 15 * 12).toLocaleString('en-US')} samples`);
  await page.getByRole('radiogroup', { name: 'Boundary' }).getByText('Pad').click();
  await expect(count).toHaveText(`${rows.toLocaleString('en-US')} samples`);
  await expectFrameShown(page, 'observation.images.front at offset 0');

  await page.getByRole('button', { name: 'Create dataset' }).click();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByLabel('Message').fill('<b>first</b>');
  await page.getByRole('button', { name: 'Pin version' }).click();
  await page.getByRole('link', { name: 'Open version' }).click();
  await expect(page.getByText('<b>first</b>')).toBeVisible();

  await page.getByRole('button', { name: 'Download batch' }).click();
  await page.getByRole('dialog').getByLabel('Samples').fill('2');
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  const batch = await request.post(`/api/v1${new URL(page.url()).pathname}/batch`, { data: { indices: [0, 1] } });
  expect(readFileSync(await (await saving).path()).equals(await batch.body())).toBe(true);

  await page.getByRole('button', { name: 'New run' }).click();
  await page.getByRole('button', { name: 'Create run' }).dblclick();
  await page.getByLabel('Step', { exact: true }).fill('3');
  await page.getByLabel('Bookmark name').fill('before lunch');
  await page.getByRole('button', { name: 'Bookmark step 3' }).dblclick();
  await expect(page.getByRole('row', { name: /before lunch/ })).toContainText('3');
  const run = new URL(page.url()).pathname;
  expect(await getJson(request, `${run}/checkpoints`)).toMatchObject({ items: [] });
  const { version } = await getJson<{ version: string }>(request, run);
  expect(await getJson(request, `/runs?version=${version}`)).toMatchObject({ items: [{ version }] });

  const { id: from_checkpoint } = await postJson<{ id: string }>(request, `${run}/checkpoints`, { step: 2 });
  const resumed = await postJson<{ id: string }>(request, '/runs', { version, batch_size: 4, from_checkpoint });
  await page.goto(`/runs/${resumed.id}`);
  await page.getByRole('definition').getByRole('link', { name: /^Run / }).click();
  await expect(page).toHaveURL(run);
  await confirm(page, 'Delete the checkpoint at step 2', 'Delete');
  await expect(page.getByRole('alert')).toContainText('was resumed from it');
});

test('a failed import says what is wrong', async ({ page, server }) => {
  cpSync(join(server.recording, 'meta'), join(server.home, 'broken', 'meta'), { recursive: true });

  await page.goto('/import');
  await page.getByLabel('Source').fill(join(server.home, 'broken'));
  await page.getByRole('button', { name: 'Start import' }).click();

  await page.getByRole('button', { name: 'Import anyway' }).click();
  await expect(page.getByRole('alert', { name: 'The job failed' })).toContainText(
    /episode_000000.parquet.*tick “Skip what cannot be read”/,
  );
});
