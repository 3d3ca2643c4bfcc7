import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { button, choose, confirm, define, getJson, job, writeSource } from './helpers';

async function prepareImport(page: Page, source: string, table: string, mode = 'Create') {
  await page.goto('/import');
  await page.getByLabel('Source').fill(source);
  await page.getByText(mode, { exact: true }).click();
  await page.getByRole('combobox', { name: 'Table' }).fill(table);
  await page.getByRole('combobox', { name: 'Table' }).blur();
}

test('a wrong import is asked about, undone and cleared away', async ({ page, request, server, refusals }) => {
  refusals.push(409, 422);
  const monday = writeSource(server.home, 'mistakes/monday.csv', 'place,lat', '007,52.520008', '012,999.999');
  const tuesday = writeSource(server.home, 'mistakes/tuesday.csv', 'place,lat', '13,1', '14,n.a.');
  await job(request, '/imports', { source: monday, table: 'mistakes.places' });
  const rows = async () => (await getJson<{ rows: number }>(request, '/tables/mistakes.places')).rows;

  await prepareImport(page, tuesday, 'mistakes.palces', 'Append');
  await expect(page.getByText('There is no table mistakes.palces')).toBeVisible();
  await expect(button(page, 'Start import')).toBeDisabled();
  await page.getByRole('combobox', { name: 'Table' }).fill('mistakes.places');
  await page.getByRole('combobox', { name: 'Null values' }).fill('n.a.');
  await page.keyboard.press('Enter');
  await expect(page.getByText('with the types that mistakes.places has')).toBeVisible();
  await expect(page.getByLabel('Type of place')).toHaveValue('STRING');
  await button(page, 'Start import').dblclick();
  await expect(page.getByText('Added 2 rows to mistakes.places in snapshot 2')).toBeVisible();

  await page.getByText('Overwrite', { exact: true }).click();
  await button(page, 'Start import').click();
  await expect(page.getByRole('dialog')).toContainText('This replaces the 4 rows of mistakes.places');
  await button(page.getByRole('dialog'), 'Overwrite').click();
  await expect(page.getByText('Replaced all rows with 2 rows in mistakes.places in snapshot 3')).toBeVisible();

  await page.getByRole('link', { name: 'Undo it in the history' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText(`Overwritten with ${tuesday}`);
  await confirm(page, 'Undo this import', 'Undo');
  await expect(page.getByRole('row').nth(1)).toContainText('Restored snapshot 2');
  expect(await rows()).toBe(4);
  await page.getByRole('tab', { name: 'Rows' }).click();
  await expect(page.getByRole('cell', { name: /^(52.520008|999.999)$/ })).toHaveCount(2);

  await page.getByRole('link', { name: 'Storage' }).click();
  await button(page, 'Free space in mistakes.places').click();
  await expect(page.getByRole('dialog')).toContainText('There is nothing to free');
  await page.getByLabel('Days to keep').fill('0');
  await expect(page.getByRole('dialog')).toContainText(/This frees \d/);
  await button(page.getByRole('dialog'), 'Free space').click();
  await expect(page.getByRole('dialog')).toContainText(/Freed [1-9]/);
  expect(await rows()).toBe(4);

  await request.post('/api/v1/datasets', {
    data: { name: 'places', kind: 'sequences', spec: { query: { table: 'mistakes.places' } } },
  });
  await page.goto('/tables/mistakes.places');
  await confirm(page, 'Delete', 'Delete');
  await expect(page.getByRole('alert')).toContainText("needed by dataset 'places'");
  await request.delete('/api/v1/datasets/places');
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page).toHaveURL('/tables');
  await expect(page.getByRole('link', { name: 'demo.pick_and_place' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'mistakes.places' })).toBeHidden();
});

test('a recording without its videos is asked about, and an overwrite brings them', async ({ page, server }) => {
  const bare = join(server.home, 'bare');
  cpSync(server.recording, bare, { recursive: true, filter: (path) => !path.includes('/videos') });
  await prepareImport(page, bare, 'mistakes.bare');
  await button(page, 'Start import').click();
  await expect(page.getByRole('dialog')).toContainText('Some cameras have no video files');
  await button(page, 'Import anyway').click();
  await expect(page.getByRole('link', { name: 'Open table' })).toBeVisible();

  await prepareImport(page, server.recording, 'mistakes.bare', 'Overwrite');
  await confirm(page, 'Start import', 'Overwrite');
  await page.getByRole('link', { name: 'Open table' }).click();
  await expect(page.getByRole('img', { name: 'observation.images.wrist' }).first()).toHaveJSProperty(
    'naturalHeight',
    108,
  );
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('12: 0 to 11');
  await page.getByRole('tab', { name: 'Episodes' }).click();
  await page.getByRole('link', { name: /^Episode 3/ }).click();
  await expect(page.getByLabel('Row filter')).toHaveValue('episode_index = 3');
});

test('a folder of unrelated files becomes a table each, and a form follows a change of table', async ({
  page,
  request,
  server,
  refusals,
}) => {
  refusals.push(422);
  writeSource(server.home, 'Marz/drivers.csv', 'episode_index,frame_index,speed,gear,lap', '0,0,1.5,1,1');
  writeSource(server.home, 'Marz/teams.csv', 'team,city,founded', 'red,Milton,2005');
  await page.goto('/import');
  await page.getByLabel('Source').fill(join(server.home, 'Marz'));
  await button(page, 'Import 2 tables, such as marz.drivers').click();
  await expect(page.getByText(/^Added 1 row to marz\.(drivers|teams) /)).toHaveCount(2);

  await define(request, 'moved', {
    frame_offsets: { action: [0, 1] },
    images: { 'observation.images.front': { resize: [8, 8] } },
  });
  await page.goto('/datasets/moved?tab=design');
  await page.getByLabel('Stride').fill('0');
  await expect(page.getByLabel('Stride')).toHaveAccessibleDescription(/^“Stride” is 0/);
  await button(page, 'Go to the error').click();
  await expect(page.getByLabel('Stride')).toBeFocused();
  await page.getByLabel('Stride').fill('2');
  await page.getByRole('combobox', { name: 'Table' }).fill('marz');
  await choose(page, 'Table', 'marz.drivers');
  await expect(page.getByLabel('Offsets of speed')).toBeVisible();
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await getJson<{ spec: object }>(request, '/datasets/moved')).spec)
    .toEqual({ query: { table: 'marz.drivers' }, stride: 2 });
});
