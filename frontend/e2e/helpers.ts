import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, type APIRequestContext, type Locator, type Page } from '@playwright/test';
import type * as Axe from 'axe-core';

/** The global that axe's script defines in a page. */
declare const axe: typeof Axe;

const AXE_SCRIPT = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const HOSTILE = '<img src=x onerror=alert(1)>';

/** Most of axe's time goes to these, and they are all that a theme can change. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

async function expectNoSeriousFault(page: Page, options: Axe.RunOptions, where: string) {
  // The script takes longer to load than to run, so a page gets it only once.
  if (!(await page.evaluate(() => 'axe' in window))) {
    await page.evaluate(AXE_SCRIPT);
  }
  const violations = await page.evaluate(
    async (rules) => (await axe.run({ ...rules, resultTypes: ['violations'] })).violations,
    options,
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [where, id, nodes[0]?.html, nodes[0]?.failureSummary])).toEqual([]);
}

/** Fails if axe finds a serious accessibility fault in the dark or the light theme. `inEach` runs once for each. */
export async function expectAccessible(page: Page, inEach?: (theme: string) => Promise<unknown>) {
  await page.mouse.move(0, 0);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await inEach?.(colorScheme);
    await expectNoSeriousFault(page, colorScheme === 'dark' ? { runOnly: COLOUR_RULES } : {}, colorScheme);
  }
}

/** For a screen whose colours have been checked at another width. */
export function expectAccessibleLayout(page: Page) {
  const rules = Object.fromEntries(COLOUR_RULES.map((rule) => [rule, { enabled: false }]));
  return expectNoSeriousFault(page, { rules }, 'layout');
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

export async function getJson<T>(request: APIRequestContext, path: string) {
  return (await (await request.get(`/api/v1${path}`, { failOnStatusCode: true })).json()) as T;
}

export async function postJson<T>(request: APIRequestContext, path: string, data: object) {
  return (await (await request.post(`/api/v1${path}`, { data, failOnStatusCode: true })).json()) as T;
}

/** A dataset on the demo's table. */
export function define(request: APIRequestContext, name: string, fields: object = {}) {
  return postJson(request, '/datasets', {
    name,
    kind: 'windows',
    spec: { query: { table: 'demo.pick_and_place' }, ...fields },
  });
}

export async function pin(request: APIRequestContext, name: string) {
  return (await job(request, `/datasets/${name}/versions`, {})).version;
}

export async function expectCuration(request: APIRequestContext, name: string, curation: object) {
  await expect
    .poll(async () => (await getJson<{ curation: object }>(request, `/datasets/${name}/review`)).curation)
    .toEqual(curation);
}

/** Datasets on the same rows share a report, so another test may have run the checks. */
export async function runChecks(page: Page) {
  const button = page.getByRole('button', { name: 'Run quality checks' });
  const findings = page.getByLabel('Finding', { exact: true });
  await expect(button.or(findings)).toBeVisible();
  if (await button.isVisible()) {
    await button.click();
  }
  await expect(findings).toBeVisible({ timeout: 90_000 });
}

export async function choose(page: Page, label: string, ...options: string[]) {
  const field = page.getByRole('combobox', { name: label, exact: true });
  const items = options.map((name) => page.getByRole('listbox').getByRole('option', { name, exact: true }));
  // A list that is opened while its table is still loading closes again.
  await expect(async () => {
    await field.focus();
    await field.press('ArrowDown');
    await items[0]?.waitFor({ timeout: 2000 });
  }).toPass({ timeout: 30_000 });
  for (const item of items) {
    await item.click();
  }
  await field.blur();
}

export async function expectSamples(page: Page, count: number) {
  await expect(page.getByRole('status').filter({ hasText: 'samples' })).toHaveText(
    `${count.toLocaleString('en-US')} samples`,
  );
}

export async function createAndPin(page: Page) {
  await page.getByRole('button', { name: 'Create dataset' }).click();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByRole('button', { name: 'Pin version' }).click();
  await page.getByRole('link', { name: 'Open version' }).click();
}

/** Starts a run with the form's defaults, and fetches its first batch as a trainer would. */
export async function expectFirstBatch(page: Page) {
  await page.getByRole('button', { name: 'New run' }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Create run' }).click();
  await expect(page.getByText(/\d samples of epoch 0/)).toBeVisible();
  const batch = await page.request.get(`/api/v1${new URL(page.url()).pathname}/batches/0`, { failOnStatusCode: true });
  expect(batch.headers()['content-type']).toContain('arrow');
}

export async function job(request: APIRequestContext, path: string, data: object) {
  const { id } = await postJson<{ id: string }>(request, path, data);
  const ended = await getJson<{ state: string; result: { version: string } }>(request, `/jobs/${id}?wait=60`);
  expect(ended).toMatchObject({ state: 'succeeded' });
  return ended.result;
}

/** Writes a file below a server's import root, and gives its path. */
export function writeSource(home: string, path: string, ...lines: string[]) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), lines.join('\n'));
  return join(home, path);
}

export function button(within: Page | Locator, name: string | RegExp) {
  return within.getByRole('button', { name, exact: true });
}

/** Presses a button, and then the one that confirms it. */
export async function confirm(page: Page, name: string, verb: string) {
  await button(page, name).click();
  await button(page.getByRole('dialog'), verb).click();
}

export async function expectOpen(page: Page, episode: number) {
  await expect(page.getByRole('heading', { name: `Episode ${episode}`, exact: true })).toBeVisible();
}
