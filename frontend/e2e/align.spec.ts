import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, requires, test } from './fixtures';
import { button, choose, createAndPin, expectAccessible, expectFirstBatch, expectSamples, getJson } from './helpers';

const DATA = process.env.SAMPLE_DATA ?? '';

const column = (page: Page, name: string) => page.getByRole('group', { name: `Column ${name}`, exact: true });

async function uploadAndDefine(page: Page, kind: string, path: string) {
  await page.goto('/import');
  const chooser = page.waitForEvent('filechooser');
  await button(page, kind).click();
  await (await chooser).setFiles(path);
  await expect(page.getByText('The first messages')).toBeVisible();
  await button(page, 'Start import').click();
  await page.getByRole('link', { name: 'Define a dataset' }).click();
}

function pinnedSpec(page: Page) {
  return getJson<{ spec: object }>(page.request, new URL(page.url()).pathname).then(({ spec }) => spec);
}

test('a folder of recordings is aligned without JSON', async ({ page, server, refusals }) => {
  refusals.push(422);
  await uploadAndDefine(page, 'Upload a folder', `${server.recording}-raw`);
  await expectSamples(page, 1176);
  await page.getByLabel('Recording', { exact: true }).selectOption('1');
  await expect(page.getByRole('img', { name: /^\/wrist.*1 dropout: 733.3 ms at 2.6 s/ })).toBeVisible();

  await button(column(page, 'observation.images.front'), 'Measure latency').click();
  await expect(page.getByRole('img', { name: 'The two motions after' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Done').click();
  await expect(column(page, 'observation.images.front').getByLabel('Latency')).toHaveValue(/^0\.1[123]/);
  await expectSamples(page, 1189);

  // The player stays at the same moment when the rows change.
  await page.getByRole('group', { name: 'Timeline' }).click({ position: { x: 200, y: 10 } });
  const frame = async () => parseInt(await page.getByRole('timer').innerText());
  const before = await frame();
  await page.getByLabel('Rows per second').fill('30');
  await expect.poll(frame).toBeGreaterThan(2 * before - 3);
  await expect(page.getByRole('img', { name: 'observation.images.front' })).toHaveAttribute('data-position', /\d\d/);

  await column(page, 'action').getByLabel('Pick').selectOption('Slerp');
  await expect(column(page, 'action').getByLabel('Pick')).toHaveAccessibleDescription(/4 numbers of a quaternion/);
  await column(page, 'action').getByLabel('Pick').selectOption('Next');
  await page.getByLabel('Resize observation.images.front').fill('48 x 64');
  await column(page, 'observation.images.front').getByLabel('Column name').fill('top');
  await page.keyboard.press('Enter');
  await button(page, 'Remove observation.state').click();
  await choose(page, 'Names', 'gripper');
  await button(column(page, 'action'), 'Join another source').click();
  await page.getByLabel('Add a column').selectOption('/joint_states');
  await expect(page.getByRole('figure', { name: 'joint_states' })).toBeVisible();

  await createAndPin(page);
  await page.getByRole('tab', { name: 'Alignment' }).click();
  await expect(page.getByRole('row', { name: /^observation.images.wrist.* 1\d$/ })).toBeVisible();
  expect(await pinnedSpec(page)).toMatchObject({
    align: { fps: 30, columns: { action: [{ names: ['gripper'], pick: 'next' }, { field: 'position' }] } },
    images: { top: { resize: [48, 64] } },
  });
  await expectFirstBatch(page);
});

test.describe('real bags go from upload to batches', () => {
  test.beforeEach(() => requires(DATA !== '', 'sample-data', 'Name its folder in SAMPLE_DATA.'));

  test('an arm, with no camera', async ({ page }) => {
    await uploadAndDefine(page, 'Upload files', join(DATA, 'raw/waist_diagnostics.bag'));
    await expect(page.getByRole('figure', { name: 'observation.state' })).toContainText('waist');
    await createAndPin(page);
    await expectFirstBatch(page);
  });

  test('depth, in colours with a legend', async ({ page }) => {
    await uploadAndDefine(page, 'Upload files', join(DATA, 'raw/spot/raw.bag'));
    await page.getByLabel('Topic', { exact: true }).selectOption('/spot/depth/frontleft/image');
    await expect(page.getByRole('img', { name: /^Depth: yellow/ }).first()).toBeVisible();
    await createAndPin(page);
    await expect(page.getByRole('img', { name: / at offset 0/ }).first()).toHaveAttribute('src', /format=jpeg/);
  });
});
