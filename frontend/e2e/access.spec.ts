import type { Page } from '@playwright/test';
import { test as base, expect, withServer } from './fixtures';
import { define, expectAccessible, getJson, HOSTILE, pin, postJson } from './helpers';

const ADMIN_TOKEN = 'admin-token-of-the-browser-tests';

const test = base.extend({
  baseURL: ({ server }, use) =>
    withServer(
      () => [`--windrow.auth.admin-token=${ADMIN_TOKEN}`, `--windrow.import-roots=${server.recording}`],
      ({ url }) => use(url),
    ),
});

async function signIn(page: Page, token: string) {
  await page.getByLabel('API token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('a token is made, signs a viewer in at the page asked for, and is revoked', async ({
  page,
  browser,
  server,
  baseURL,
  refusals,
}) => {
  refusals.push(401);
  await page.goto('/tokens');
  await signIn(page, 'mistyped');
  await expect(page.getByRole('alert')).toContainText('unknown, expired or revoked');
  await expectAccessible(page);
  await signIn(page, ADMIN_TOKEN);
  await expect(page.getByText('No tokens yet')).toBeVisible();
  const { id } = await postJson<{ id: string }>(page.request, '/imports', {
    source: server.recording,
    table: 'demo.pick_and_place',
  });
  await getJson(page.request, `/jobs/${id}?wait=120`);
  await define(page.request, 'pick-and-place');
  await pin(page.request, 'pick-and-place');
  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByLabel('Name').fill(HOSTILE);
  await page.getByLabel('Role').selectOption('viewer');
  await page.getByRole('button', { name: 'Make token' }).dblclick();
  const secret = await page.getByText(/^wr_/).innerText();
  await page.keyboard.press('Escape');

  const viewer = await (await browser.newContext({ baseURL })).newPage();
  await viewer.goto('/storage');
  await signIn(viewer, secret);
  await expect(viewer.getByRole('row', { name: /pick-and-place@1/ })).toContainText(/\d MB0 B0 B/);
  await expect(viewer.getByRole('button', { name: /^(Clear|Free)/ })).toHaveCount(0);
  await expectAccessible(viewer);
  await viewer.getByRole('link', { name: 'pick-and-place@1' }).click();
  await expect(viewer.locator('main img').first()).toHaveJSProperty('naturalWidth', 128);
  await expect(viewer.getByRole('definition').filter({ hasText: /^admin$/ })).toBeVisible();
  await expect(viewer.getByRole('button', { name: /^(Delete|Export|New run)/ })).toHaveCount(0);
  await expect(viewer.getByRole('link', { name: /^(Tokens|Import)$/ })).toHaveCount(0);
  await viewer.goto('/import');
  await expect(viewer.getByText('This page is for the role curator')).toBeVisible();
  await viewer.goto('/datasets/pick-and-place?tab=design');
  await expect(viewer.getByLabel('Row filter')).toBeDisabled();
  await viewer.goto('/datasets/pick-and-place');
  await expect(viewer.getByRole('status', { name: 'Episodes shown' })).toHaveText('12 episodes');
  await expect(viewer.getByRole('checkbox', { name: /^Select / })).toHaveCount(0);
  await viewer.keyboard.press('Enter');
  await expect(viewer.getByRole('region', { name: 'Episode' }).getByRole('button')).toHaveText([/^Similar/]);
  await viewer.keyboard.press('k');
  await viewer.keyboard.press('n');
  await expect(viewer.getByRole('status', { name: 'Place' })).toHaveText('2 of 12 · 0 reviewed');
  // The player loads ahead, which would show the end of the session before the click below.
  await viewer.goto('/storage', { waitUntil: 'networkidle' });

  await page.getByRole('button', { name: `Revoke ${HOSTILE}` }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByRole('row', { name: HOSTILE })).toContainText('Revoked');
  await viewer.getByRole('link', { name: 'Jobs' }).click();
  await expect(viewer.getByRole('dialog')).toContainText('Your session has ended');
  await expect(viewer.locator('main')).toBeHidden();
  // Another user starts on a newly loaded page.
  const reloaded = viewer.waitForEvent('load');
  await signIn(viewer, ADMIN_TOKEN);
  await reloaded;
  await expect(viewer.getByRole('heading', { name: 'Datasets' })).toBeVisible();
  await viewer.getByRole('button', { name: 'Sign out' }).click();
  await expect(viewer.getByRole('heading', { name: 'Sign in to Windrow' })).toBeVisible();
  await viewer.context().close();
  await page.close();
});
