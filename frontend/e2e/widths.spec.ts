import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import {
  define,
  expectAccessible,
  expectAccessibleLayout,
  job,
  pin,
  postJson,
  press,
  runChecks,
  writeSource,
} from './helpers';

const WIDTHS = [1280, 1024, 390];

/** A folder to save a picture of every screen in, for a person to look at. */
const SCREENSHOTS = process.env.SCREENSHOTS;

/** The controls and badges that reach past the window, or whose own text is cut off. Tables may scroll sideways. */
function cutOff(page: Page) {
  return page.evaluate(() => {
    const width = document.documentElement.clientWidth;
    const parts = document.querySelectorAll(
      'main :is(button, input, select, canvas, .mantine-Button-label, .mantine-Badge-label)',
    );
    const cut = [...parts].filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      const isShortened = part.matches('span') && part.scrollWidth > part.clientWidth + 1;
      return !part.closest('table') && (left < 0 || right > width + 1 || isShortened);
    });
    const names = cut.map((part) => part.getAttribute('aria-label') ?? part.textContent);
    return document.documentElement.scrollWidth > width ? ['the page', ...names] : names;
  });
}

test('every screen fits a phone, a small laptop and a large one, in both themes', async ({ page, request, server }) => {
  test.setTimeout(600_000);
  const source = writeSource(server.home, 'widths.csv', 'day,shop,sold', '2025-04-01,Oslo,1.5');
  await job(request, '/imports', { source, table: 'widths.sales' });
  const transforms = [
    { op: 'relative', column: 'action', to: 'observation.state' },
    { op: 'normalize', column: 'action', method: 'min_max' },
  ];
  await define(request, 'widths', { frame_offsets: { action: [0, 1, 2, 3] }, transforms });
  await pin(request, 'widths');
  const relabel = [{ group: 3, column: 'task', value: 'Wave', first: 40 }];
  await postJson(request, '/datasets/widths/edits', {
    exclude: [{ group: 6 }],
    trim: [{ group: 3, first: 33 }],
    relabel,
    skip: [{ group: 3, first: 60, last: 80 }],
    keep: [0, 3],
  });
  const version = await pin(request, 'widths');
  const run = await postJson<{ id: string }>(request, '/runs', { version, batch_size: 4 });
  await postJson(request, `/runs/${run.id}/checkpoints`, { step: 2 });
  await page.goto('/datasets/widths');
  await runChecks(page);

  const screens: Record<string, [string, string | RegExp, (() => Promise<unknown>)?]> = {
    datasets: ['/datasets', 'pick-and-place'],
    gallery: [
      '/datasets/widths',
      'Kept Episode 0',
      () =>
        page
          .getByText('Episode 0')
          .waitFor()
          .then(() => press(page, 'k')),
    ],
    player: ['/datasets/widths/review?episode=3&frame=50', 'elbow_flex'],
    design: ['/datasets/widths?tab=design', 'Click to move the anchor'],
    revisions: ['/datasets/widths?tab=history', 'Created'],
    'new-dataset': ['/new-dataset?kind=temporal', 'Choose tables'],
    version: [`/versions/${version}`, 'elbow_flex'],
    changes: [`/versions/${version}?tab=changes`, 'task is Wave from frame 40'],
    transforms: [`/versions/${version}?tab=transforms`, 'elbow_flex'],
    statistics: [`/versions/${version}?tab=statistics`, 'elbow_flex'],
    runs: ['/runs', 'Not read yet'],
    run: [`/runs/${run.id}`, /Episode \d+, frame/],
    tables: ['/tables', 'widths.sales'],
    table: ['/tables/demo.pick_and_place', '_ROW_ID'],
    episodes: ['/tables/demo.pick_and_place?tab=episodes', 'Episode 0'],
    streams: ['/tables/demo.raw_takes?recording=1', '3.2 s'],
    align: ['/new-dataset?table=demo.raw_takes', '0 / 108'],
    history: ['/tables/demo.pick_and_place?tab=history', 'Created from'],
    import: ['/import', 'The first rows', () => page.getByLabel('Source').fill(source)],
    jobs: ['/jobs', 'Pin widths'],
    storage: ['/storage', /widths@2|pick-and-place@1/],
    tokens: ['/tokens', 'No tokens yet'],
  };
  for (const [name, [path, lastToLoad, prepare]] of Object.entries(screens)) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(path);
    await prepare?.();
    await expect(page.getByText(lastToLoad).first()).toBeVisible();
    for (const width of WIDTHS) {
      await test.step(`${name} at ${width}`, async () => {
        await page.setViewportSize({ width, height: 800 });
        await expect.poll(() => cutOff(page), { timeout: 10_000 }).toEqual([]);
        if (SCREENSHOTS) {
          await expectAccessible(page, (theme) =>
            page.screenshot({ path: `${SCREENSHOTS}/${name}-${width}-${theme}.png` }),
          );
        } else {
          await (width === WIDTHS[0] ? expectAccessible(page) : expectAccessibleLayout(page));
        }
      });
    }
  }

  await page.goto('/datasets/widths/review');
  await expect(page.getByRole('img', { name: 'observation.images.front' })).toBeInViewport({ ratio: 1 });
  await page.getByRole('link', { name: 'Gallery' }).click();
  await expect(page.getByRole('listitem').first()).toBeInViewport({ ratio: 1 });
  await page.reload();
  await expect(page.getByRole('listitem').first()).toBeVisible();
  await press(page, 'Tab', 'Enter');
  await expect(page.getByRole('link', { name: /^Episode 0/ })).toBeFocused();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Menu' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Runs' }).click();
  await expect(page.getByRole('navigation')).toBeHidden();
});
