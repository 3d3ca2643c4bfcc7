import type { Browser, Page } from '@playwright/test';
import { type MutableToken, OAuth2Server } from 'oauth2-mock-server';
import { test as base, expect, withServer } from './fixtures';
import { button, expectOpen, press } from './helpers';
import { PREFIX, S3_KEY, startHub, startProxy, startS3 } from './services';

const CSV = 'city,size\nOslo,7\n';

interface Team {
  /** Signs a curator in at the provider, in a browser of their own, and gives the page that they asked for. */
  open: (browser: Browser, name: string, path: string) => Promise<Page>;
  root: string;
}

/** A server as a team runs it: behind a proxy, with single sign-on, a bucket and a Hub. */
const test = base.extend<object, { team: Team }>({
  team: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const provider = new OAuth2Server();
      await provider.issuer.keys.generate('RS256');
      await provider.start(0, '127.0.0.1');
      const [hub, s3] = [await startHub(CSV), await startS3({ 'drop/2025/towns.csv': CSV })];
      const settings = {
        'server.forward-headers-strategy': 'native',
        'windrow.demo': 'true',
        'windrow.auth.oidc.issuer': provider.issuer.url,
        'windrow.auth.oidc.client-id': 'windrow',
        'windrow.auth.oidc.default-role': 'curator',
        'windrow.import-roots': 's3://lake/drop',
        'windrow.catalog.s3.endpoint': s3.url,
        'windrow.catalog.s3.access-key': S3_KEY.accessKey,
        'windrow.catalog.s3.secret-key': S3_KEY.secretKey,
      };
      let email = '';
      provider.service.on('beforeTokenSigning', ({ payload }: MutableToken) => Object.assign(payload, { email }));

      await withServer(
        () => Object.entries(settings).map(([name, value]) => `--${name}=${value ?? ''}`),
        async ({ url }) => {
          const proxy = await startProxy(url, true);
          const root = proxy.url + PREFIX;
          async function open(browser: Browser, name: string, path: string) {
            email = `${name}@example.org`;
            const page = await (await browser.newContext()).newPage();
            await page.goto(root + path);
            await page.getByRole('link', { name: 'Continue with single sign-on' }).click();
            await expect(page.getByText(email)).toBeVisible();
            await expect(page).toHaveURL(root + path);
            return page;
          }
          await use({ open, root });
          proxy.stop();
        },
        { HF_ENDPOINT: hub.url, NO_PROXY: '127.0.0.1' },
      );
      hub.stop();
      await Promise.all([s3.stop(), provider.stop()]);
    },
    { scope: 'worker', timeout: 300_000 },
  ],
});

/** Keeps a page from learning of others' edits, as if they had been made a moment ago. */
const holdBackNews = (page: Page) =>
  page.route(/\/(activity|review)(\?.*)?$/, (route) =>
    route.request().resourceType() === 'fetch' ? route.abort() : route.continue(),
  );
const panel = (page: Page) => page.getByRole('region', { name: 'Episode' });

async function edit(page: Page, ...keys: string[]) {
  const answered = page.waitForResponse(/\/edits$/);
  await press(page, ...keys);
  await answered;
}

test("two curators on one episode keep each other's edits", async ({ browser, team }) => {
  const path = '/datasets/pick-and-place/review?episode=0';
  const [first, second] = [await team.open(browser, 'first', path), await team.open(browser, 'second', path)];
  await Promise.all([expectOpen(first, 0), expectOpen(second, 0)]);

  await holdBackNews(second);
  await edit(first, 'ArrowRight', 'ArrowRight', 'i');
  await edit(second, 'Shift+ArrowRight', 'o');
  await expect(panel(first)).toContainText('Keeps frame 2 to 10');
  await edit(first, 'u');
  await expect(panel(first)).toContainText('Keeps frame 0 to 10');

  await edit(first, 'x', '3', 'Enter');
  await edit(second, 'k');
  const conflict = second.getByRole('alert', { name: 'Not saved: Kept Episode 0' });
  await expect(conflict).toContainText("someone else has excluded it for 'Bad video'");
  await second.unrouteAll();
  await button(conflict, 'Keep theirs').click();
  await press(second, 'p');
  await expect(panel(second)).toContainText('Reason: Bad video');

  const design = `${team.root}/datasets/pick-and-place?tab=design`;
  await Promise.all([first.goto(design), second.goto(design)]);
  await first.getByLabel('Stride').fill('2');
  await first.getByLabel('Skip first anchors').fill('1');
  await second.getByLabel('Stride').fill('3');
  await second.getByLabel('Skip last anchors').fill('4');
  await button(first, 'Save').click();
  await expect(second.getByRole('alert')).toContainText('Stride: theirs is 2, and yours is 3.');
  await button(second, 'Use mine').click();
  await button(second, 'Save').click();
  await expect(first.getByLabel('Stride')).toHaveValue('3');
  await expect(first.getByLabel('Skip first anchors')).toHaveValue('1');
  await expect(first.getByLabel('Skip last anchors')).toHaveValue('4');

  await first.getByRole('tab', { name: 'History' }).click();
  await expect(first.getByRole('row')).toContainText([
    /Changed.*second@/,
    /Changed.*first@/,
    /Excluded Episode 0first@/,
    /Trimmed Episode 0first@/,
    /Trimmed Episode 0second@/,
    /Trimmed Episode 0first@/,
  ]);
  await Promise.all([first.context().close(), second.context().close()]);
});

test('files come from S3 and from the Hub, and a silent Hub can be cancelled', async ({ browser, team }) => {
  const page = await team.open(browser, 'first', '/import');
  await button(page, 'Browse').click();
  for (const name of ['s3://lake/drop', '2025', /^towns.csv/]) {
    await button(page.getByRole('dialog'), name).click();
  }
  await expect(page.getByRole('row', { name: 'Oslo 7' })).toBeVisible();
  await button(page, 'Start import').click();
  await expect(page.getByText('Added 1 row to default.towns')).toBeVisible();

  await page.getByLabel('Source').fill('hf://lab/rows');
  await button(page, 'Start import').click();
  await expect(page.getByText('Added 1 row to default.rows')).toBeVisible();

  await page.getByLabel('Source').fill('hf://lab/silent');
  await button(page, 'Start import').click();
  await expect(page.getByRole('region', { name: 'Job' })).toContainText('Running');
  await button(page, 'Cancel job').click();
  await expect(page.getByRole('region', { name: 'Job' })).toContainText('The job was cancelled');

  await page.goto(`${team.root}/tables/default.towns?tab=history`);
  await expect(page.getByRole('row').nth(1)).toContainText(
    /Created from s3:..lake.drop.2025.towns.csv1first@example.org/,
  );
  await page.context().close();
});
