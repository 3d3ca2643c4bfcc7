import { readFileSync } from 'node:fs';
import { test as base, expect } from './fixtures';
import { define, pin } from './helpers';
import { PREFIX, startProxy } from './services';

const test = base.extend<{ root: string }>({
  root: async ({ server }, use) => {
    const proxy = await startProxy(server.url, false);
    await use(proxy.url + PREFIX);
    proxy.stop();
  },
});

test('the UI works under a path prefix', async ({ page, request, root }) => {
  await define(request, 'prefixed', { query: { table: 'demo.pick_and_place', limit: 40 } });
  const version = await pin(request, 'prefixed');
  const picture = page.locator('main img').first();

  await page.goto(`${root}/datasets/prefixed`);
  await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
  await page.goto(`${root}/versions/${version}`);
  await expect(picture).toHaveJSProperty('naturalWidth', 128);
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('button', { name: 'Start export' }).click();
  const download = page.waitForEvent('download');
  await page
    .getByRole('link', { name: /\.parquet$/ })
    .first()
    .click();
  expect(readFileSync(await (await download).path(), 'latin1')).toMatch(/^PAR1/);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'New run' }).click();
  await page.getByRole('button', { name: 'Create run' }).click();
  await expect(page.getByText(`windrow.Client("${root}").resume`)).toBeVisible();
  await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
  await page.close();
});
