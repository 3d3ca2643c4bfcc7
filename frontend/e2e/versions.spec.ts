import { expect, test } from './fixtures';
import { choose, define, expectAccessible, expectCuration, getJson, pin, postJson, press } from './helpers';

test('the designer draws what the boundary does, and keeps edits made meanwhile', async ({ page, request }) => {
  await define(request, 'design');
  const { rows } = await getJson<{ rows: number }>(request, '/tables/demo.pick_and_place');
  await page.goto('/datasets/design?tab=design');
  const fates = page.getByRole('status', { name: 'Rows of this group' });

  await page.getByRole('button', { name: 'Diffusion Policy' }).click();
  await expect(page.getByText(`${(rows - 7 * 12).toLocaleString('en-US')} samples`)).toBeVisible();
  await expect(fates).toContainText(/\D8 padded7 dropped/);
  await expect(page.getByLabel('Offsets of action')).toHaveValue('-1..14');
  await expectAccessible(page);
  await page.getByText('Drop', { exact: true }).click();
  await expect(fates).toContainText(/\D0 padded15 dropped/);

  await page.getByText('JSON', { exact: true }).click();
  const json = page.getByLabel('Spec');
  await json.fill((await json.inputValue()).replace('"tail": 7', '"tail": 20'));
  await expect(fates).toContainText('21 dropped');
  await page.getByText('Form', { exact: true }).click();
  await expect(page.getByLabel('Skip last anchors')).toHaveValue('20');

  await postJson(request, '/datasets/design/edits', { exclude: [{ group: 5 }] });
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Unsaved changes')).toBeHidden();
  expect(await getJson(request, '/datasets/design')).toMatchObject({
    spec: { skip_anchors: { tail: 20 }, boundary: 'drop', curation: { exclude: [{ group: 5 }] } },
  });
});

test('versions are compared, summed up and restored', async ({ page, request }) => {
  await define(request, 'history', { columns: ['action'], splits: { fractions: { train: 0.5, val: 0.5 } } });
  await pin(request, 'history');
  await page.goto('/datasets/history/review?episode=4');
  await expect(page.getByRole('heading', { name: 'Episode 4' })).toBeVisible();
  await press(page, 'x', '1', 'Enter');
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByLabel('Message').fill('Without the dropped ball');
  await press(page, 'Enter');
  await page.getByRole('link', { name: 'Open version' }).click();
  await expect(page.getByRole('tab', { name: 'Changes' })).toBeVisible();

  await page.goBack();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByRole('button', { name: 'Pin version' }).click();
  await expect(page.getByRole('dialog')).toContainText('Nothing has changed since version 2');
  await page.getByRole('link', { name: 'Open version' }).click();
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(page.getByRole('row', { name: 'Episode 4 Removed' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Statistics' }).click();
  await expect(page.getByRole('figure', { name: 'action' })).toContainText('elbow_flex');
  const { splits } = await getJson<{ splits: { val: number } }>(request, '/datasets/history/versions/2');
  await expect(page.getByRole('region', { name: 'Splits' })).toContainText(`val: ${splits.val} samples`);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Commands' }).click();
  await expect(page.getByRole('region', { name: 'Python' })).toContainText('.version("history@2")');

  await page.goto('/datasets/history?tab=versions');
  await page.getByRole('button', { name: 'Restore version 1' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expectCuration(request, 'history', {});
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('Included again Episode 4');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Restore revision 2' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expectCuration(request, 'history', { exclude: [{ group: 4, reason: 'Task failed' }] });
});

test("a step of a mixture's run leads to its episode in one click", async ({ page, request }) => {
  for (const [name, where] of [
    ['early', 'episode_index < 3'],
    ['late', 'episode_index > 8'],
  ] as const) {
    await define(request, name, { query: { table: 'demo.pick_and_place', where } });
    await pin(request, name);
  }
  await page.goto('/new-dataset?kind=mixture');
  await page.getByLabel('Name', { exact: true }).fill('both');
  await page.getByLabel('Add a part').selectOption('early');
  await page.getByRole('group', { name: 'Part early' }).getByLabel('Weight').fill('3');
  await page.getByLabel('Add a part').selectOption('late');
  await expect(page.getByRole('group', { name: 'Part late' })).toContainText('25% of each epoch');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('_dataset_name');
  await expect(page.getByRole('figure', { name: 'Window' })).toContainText('Episode 0');
  await choose(page, 'Columns', 'action', 'observation.images.front');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Create dataset' }).click();
  await expect(page).toHaveURL(/datasets\/both/);

  const run = await postJson<{ id: string }>(request, '/runs', { version: await pin(request, 'both'), batch_size: 4 });
  await request.get(`/api/v1/runs/${run.id}/batches/6`);
  await page.goto(`/runs/${run.id}`);
  await expect(page.getByText(/^7 of \d+ steps/)).toBeVisible();
  await page.getByLabel('Step', { exact: true }).fill('99999');
  await expect(page.getByText('There is no step 99,999')).toBeVisible();
  await page.getByLabel('Step', { exact: true }).fill('17');
  const { indices } = await getJson<{ indices: number[] }>(request, `/runs/${run.id}/batches/17/indices`);
  const sample = await getJson<{ episode_index: number; frame_index: number; _dataset_name: string }>(
    request,
    `/versions/${await pin(request, 'both')}/samples/${indices[0] ?? ''}`,
  );
  const link = page.getByRole('link', {
    name: `Episode ${sample.episode_index}, frame ${sample.frame_index}`,
    exact: true,
  });
  await expect(link).toBeVisible();
  await expectAccessible(page);
  await link.click();

  await expect(page).toHaveURL(new RegExp(`datasets/${sample._dataset_name}/review`));
  await expect(page.getByRole('heading', { name: `Episode ${sample.episode_index}` })).toBeVisible();
  await expect(page.getByRole('timer')).toContainText(`${sample.frame_index} /`);
});

test('an uploaded folder becomes a table with files and statistics', async ({ page, server }) => {
  await page.goto('/import');
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Upload a folder' }).click();
  await (await choosing).setFiles(server.recording);
  // The upload goes on while another page is open.
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await expect(page.getByLabel('Source')).toHaveValue(/^upload:.*\/demo$/);
  await page.getByRole('button', { name: 'Start import' }).click();
  await expect(page.getByRole('link', { name: 'Open table' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Open table' }).click();

  await page.getByLabel('Row filter').fill('episode_index = 11 AND frame_index < 2');
  await press(page, 'Enter');
  await expect(page.getByRole('row')).toHaveCount(3);
  await page.getByRole('tab', { name: 'Files' }).click();
  await expect(page.getByRole('row', { name: /\.parquet/ })).toContainText('0 to 11');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Jobs' }).click();
  await expect(page.getByRole('row', { name: /Import demo into default.demo/ })).toContainText('Succeeded');
  await expectAccessible(page);
});
