// Started by benchmarks/workbench/browser.py, which makes the datasets. docs/performance.md has the method.
import { test, type Browser, type Page } from '@playwright/test';

const ROUNDS = 7;
const SCROLLS = 12;
const PLAY_SECONDS = 20;

test.use({ baseURL: process.env.WINDROW_URL });
test.setTimeout(900_000);

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
const verdict = (met: boolean, target: string) => `(target: ${target}, ${met ? 'met' : 'MISSED'})`;

/** The page's clock once every card in sight has its picture. */
async function whenFilled(page: Page) {
  const done = await page.waitForFunction(() => {
    const box = document.querySelector('[aria-label=Episodes]')?.getBoundingClientRect();
    const inSight = [...document.querySelectorAll('[role=listitem]')].filter((card) => {
      const { top, bottom } = card.getBoundingClientRect();
      return box && bottom > box.top && top < box.bottom;
    });
    return inSight.length >= 8 && inSight.every((card) => card.querySelector('img')?.naturalWidth) && performance.now();
  });
  return Number(await done.jsonValue());
}

async function visit(browser: Browser, dataset: string) {
  const page = await browser.newPage();
  await page.goto(`/datasets/${dataset}?sort=length`, { waitUntil: 'commit' });
  const opening = await whenFilled(page);
  const grid = page.getByRole('region', { name: 'Episodes' });
  const scrolls: number[] = [];
  // Two screens are all that 50 episodes have beyond the first, so each jump starts with new cards and no cached picture.
  await page.route('**/picture?*', (route) => route.continue());
  for (let jump = 0; jump < SCROLLS; jump++) {
    const share = [0.5, 1, 0][jump % 3] ?? 0;
    const start = await grid.evaluate((scroller, to) => {
      scroller.scrollTop = to * scroller.scrollHeight;
      return performance.now();
    }, share);
    scrolls.push((await whenFilled(page)) - start);
  }
  await page.close();
  return { opening, scrolling: median(scrolls) };
}

test('gallery', async ({ browser }) => {
  const first = { few: await visit(browser, 'few'), many: await visit(browser, 'many') };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ few: await visit(browser, 'few'), many: await visit(browser, 'many') });
  }
  for (const what of ['opening', 'scrolling'] as const) {
    const [few, many] = [median(rounds.map((each) => each.few[what])), median(rounds.map((each) => each.many[what]))];
    console.log(
      `Gallery ${what}: ${few.toFixed(0)} ms with 50 episodes, ${many.toFixed(0)} ms with 50,000,`,
      `${(many / few).toFixed(2)}x ${verdict(many <= 2 * few, 'at most 2')}`,
    );
  }
  console.log(
    `  the first opening since the checks ran: ${first.few.opening.toFixed(0)} and ${first.many.opening.toFixed(0)} ms`,
  );
});

test('playback', async ({ page }) => {
  await page.goto('/datasets/footage/review');
  const cameras = page.locator('canvas[data-position]');
  await cameras.nth(1).waitFor();
  await page.keyboard.press('Space');
  const shown = await cameras.evaluateAll(
    (canvases: HTMLElement[], seconds) =>
      new Promise<number[]>((resolve) => {
        const positions = canvases.map(() => new Set<string | undefined>());
        const end = performance.now() + 1000 * seconds;
        requestAnimationFrame(function look(now) {
          canvases.forEach((canvas, camera) => positions[camera]?.add(canvas.dataset.position));
          if (now < end) {
            requestAnimationFrame(look);
          } else {
            resolve(positions.map(({ size }) => size - 1));
          }
        });
      }),
    PLAY_SECONDS,
  );
  const skipped = Math.max(0, 1 - Math.min(...shown) / (30 * PLAY_SECONDS));
  console.log(
    `Playback of two cameras: ${shown.join(' and ')} of the ${30 * PLAY_SECONDS} frames due were shown,`,
    `${(100 * skipped).toFixed(1)}% skipped or late ${verdict(skipped < 0.05, 'under 5%')}`,
  );
});
