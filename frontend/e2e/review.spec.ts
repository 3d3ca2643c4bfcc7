import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import {
  define,
  expectAccessible,
  expectCuration,
  expectOpen,
  getJson,
  HOSTILE,
  pin,
  postJson,
  press,
  runChecks,
} from './helpers';

const FRONT = 'observation.images.front';

const cards = (page: Page) => page.getByRole('listitem');

async function drag(page: Page, box: { x: number; y: number; width: number } | null, from: number, to: number) {
  const { x = 0, y = 0, width = 0 } = box ?? {};
  await page.mouse.move(x + from * width, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + 10, { steps: 4 });
  await page.mouse.up();
}

test('the gallery sorts, filters, scrubs and edits in bulk', async ({ page, request }) => {
  await define(request, 'bulk');
  await page.goto('/datasets/bulk');
  await runChecks(page);
  await expect(cards(page)).toHaveCount(12);
  await expectAccessible(page);

  const thumbnail = cards(page).first().locator('img');
  await thumbnail.hover({ position: { x: 1, y: 20 } });
  await expect(thumbnail).toHaveAttribute('src', /rows\/0\/picture/);
  await page.getByLabel('Sort').selectOption(`brightness:${FRONT}`);
  await expect(cards(page).first()).toContainText('Episode 10');

  await drag(page, await page.getByRole('img', { name: 'Histogram of length' }).boundingBox(), 0.7, 0.99);
  await page.reload();
  await expect(cards(page)).toHaveText([/Episode 3.*Idle ends/]);
  await page.getByRole('button', { name: 'Clear filters' }).click();

  await page.getByLabel('Sort').selectOption('');
  await page.getByLabel('Finding', { exact: true }).selectOption('any');
  await page.getByRole('button', { name: 'Select all' }).click();
  await page.getByLabel('Select Episode 3').click();
  await page.getByRole('button', { name: 'Exclude' }).click();
  await page.getByRole('button', { name: 'Bad video' }).click();
  const exclude = [6, 8, 10].map((group) => ({ group, reason: 'Bad video' }));
  await expectCuration(request, 'bulk', { exclude });

  await page.goto('/datasets/bulk?status=unreviewed');
  await expect(cards(page)).toHaveCount(9);
  await press(page, 'Space', 'ArrowRight', 'Space', 'r');
  await page.getByRole('combobox', { name: 'New value' }).fill(HOSTILE);
  await press(page, 'Enter');
  await expectCuration(request, 'bulk', {
    exclude,
    relabel: [0, 1].map((group) => ({ group, column: 'task', value: HOSTILE })),
  });
  await page.goto(`/datasets/bulk?task=${encodeURIComponent(HOSTILE)}`);
  await expect(cards(page).getByText(HOSTILE)).toHaveCount(2);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('triage needs no mouse, and every edit can be undone', async ({ page, request }) => {
  await define(request, 'triage');
  await page.goto('/datasets/triage?status=unreviewed');
  await runChecks(page);
  await press(page, 'Enter');
  await expectOpen(page, 0);

  await press(page, '?');
  await expect(page.getByRole('dialog')).toContainText('Accept the suggested trim');
  await expectAccessible(page);
  await press(page, 'Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  // No waiting between the keys: each must reach the episode that the one before led to.
  await press(page, 'k', 'x', '1', 'Enter', 'ArrowRight', 'ArrowRight', 'i', 'Shift+ArrowRight', 'o', 'k', 't', 'r');
  await page.keyboard.type('Wave');
  await press(page, 'Enter');
  const edits = {
    exclude: [{ group: 1, reason: 'Task failed' }],
    trim: [
      { group: 2, first: 2, last: 12 },
      { group: 3, first: 33 },
    ],
  };
  const relabel = [{ group: 3, column: 'task', value: 'Wave' }];
  await expectCuration(request, 'triage', { ...edits, relabel });
  await expect(page.getByRole('img', { name: 'Idle ends from frame 0 to 32' })).toBeVisible();
  await expectAccessible(page);

  await press(page, 'u', 'u', 'u', 'u', 'u', 'Control+z');
  await expectOpen(page, 1);
  await expectCuration(request, 'triage', {});
  expect(await getJson(request, '/datasets/triage/review')).toMatchObject({ kept: [[0]] });
  await press(page, ...Array<string>(5).fill('Shift+U'));
  await expectCuration(request, 'triage', edits);

  await press(page, 'Escape');
  await expect(page.getByRole('status', { name: 'Episodes shown' })).toHaveText('9 of 12 episodes');
});

test('the player shows exactly the frame that it names', async ({ page, request }) => {
  await define(request, 'player');
  await page.goto('/datasets/player/review?episode=0&frame=23');
  const camera = page.getByRole('img', { name: FRONT });
  await expect(camera).toHaveAttribute('data-position', '23');
  await press(page, 'ArrowRight');
  await expect(camera).toHaveAttribute('data-position', '24');
  await expect(page).toHaveURL(/frame=24/);

  const { rows } = await getJson<{ rows: { id: string } }>(request, '/datasets/player/review');
  const exactFrames = [23, 24, 25].map(
    (sample) => `/api/v1/versions/${rows.id}/samples/${sample}/frame?column=${FRONT}`,
  );
  const errors = await camera.evaluate(async (canvas: HTMLCanvasElement, urls) => {
    const pixels = (source: CanvasImageSource) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context?.drawImage(source, 0, 0);
      return [...(context?.getImageData(0, 0, canvas.width, canvas.height).data ?? [])];
    };
    const shown = pixels(canvas);
    const exact = await Promise.all(
      urls.map(async (url) => pixels(await createImageBitmap(await (await fetch(url)).blob()))),
    );
    return exact.map((frame) => frame.reduce((sum, level, at) => sum + (level - (shown[at] ?? 0)) ** 2, 0));
  }, exactFrames);
  expect(errors.indexOf(Math.min(...errors))).toBe(1);
  const sample = await getJson<Record<string, number[][]>>(request, `/versions/${rows.id}/samples/24`);
  const elbow = sample['observation.state']?.[0]?.[2] ?? NaN;
  await expect(page.getByRole('button', { name: /elbow_flex/ }).first()).toContainText(String(+elbow.toPrecision(5)));

  await press(page, 'Space');
  await expect.poll(async () => Number(await camera.getAttribute('data-position'))).toBeGreaterThan(50);
  await drag(page, await page.getByRole('slider', { name: 'Trim end' }).boundingBox(), 0.5, -20);
  const last = Number(await page.getByRole('slider', { name: 'Trim end' }).getAttribute('aria-valuenow'));
  await expectCuration(request, 'player', { trim: [{ group: 0, last }] });
  await expect(camera).toHaveAttribute('data-position', String(last));

  await press(page, 'f');
  const moment = page
    .getByRole('dialog')
    .getByRole('button', { name: /Episode \d+, frame/ })
    .first();
  const [, episode, frame = ''] = /Episode (\d+), frame (\d+)/.exec(await moment.innerText()) ?? [];
  await expectAccessible(page);
  await moment.click();
  expect(episode).not.toBe('0');
  await expectOpen(page, Number(episode));
  await expect(camera).toHaveAttribute('data-position', frame);
});

test('an edit that cannot be saved is shown, and outlives a reload', async ({ page, request, refusals }) => {
  refusals.push(503);
  await define(request, 'offline');
  await page.route('**/edits', (route) => route.fulfill({ status: 503 }));
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto('/datasets/offline/review');
  await expectOpen(page, 0);

  await press(page, 'x', '2', 'Enter', 'x', '3', 'Enter');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('2 edits not saved');
  await expectAccessible(page);
  await postJson(request, '/datasets/offline/edits', { trim: [{ group: 9, first: 4 }] });
  await page.unroute('**/edits');
  const saved = {
    exclude: [
      { group: 0, reason: 'Wrong task' },
      { group: 1, reason: 'Bad video' },
    ],
    trim: [{ group: 9, first: 4 }],
  };
  await expectCuration(request, 'offline', saved);
});

test('typing never makes an edit by accident', async ({ page, request, refusals }) => {
  refusals.push(422);
  await define(request, 'typing');
  await page.goto('/datasets/typing');
  await page.getByLabel('Status').focus();
  await press(page, 'k');
  await expect(page.getByLabel('Status')).toHaveValue('');
  await expect(cards(page).first()).toContainText('Kept');

  await page.goto('/datasets/typing/review?episode=1');
  await expectOpen(page, 1);
  await press(page, 'x');
  await page.keyboard.type('2nd pick took too long\n');
  await expectOpen(page, 2);
  const exclude = [{ group: 1, reason: '2nd pick took too long' }];
  await expectCuration(request, 'typing', { exclude });

  await press(page, 'r');
  await page.getByLabel('Column').selectOption('action');
  const value = page.getByRole('combobox', { name: 'New value' });
  await value.fill('[1, 2]');
  await press(page, 'Enter');
  await expect(value).toHaveAccessibleDescription('action has 6 values in each row, and this gives 2.');

  // What only the server can refuse is set aside, and the next edit is saved all the same.
  await page.getByLabel('Column').selectOption('task_index');
  await value.fill('1e30');
  await press(page, 'Enter', 'ArrowRight', 'i');
  await expect(page.getByRole('alert')).toContainText('Not saved: Relabelled Episode 2');
  await expectCuration(request, 'typing', { exclude, trim: [{ group: 2, first: 1 }] });
  await page.getByRole('button', { name: 'Discard this edit' }).click();
  await expect(page.getByRole('alert')).toBeHidden();
});

test('findings, versions and cards show what is true', async ({ page, request }) => {
  await define(request, 'truth');
  await page.goto('/datasets/truth');
  await runChecks(page);
  const { rows } = await getJson<{ rows: { id: string; num_samples: number } }>(request, '/datasets/truth/review');
  const { findings } = await getJson<{ findings: { group: number; check: string; first: number }[] }>(
    request,
    `/versions/${rows.id}/gallery`,
  );
  const finding = findings.find(({ check, first }) => check !== 'idle_ends' && first > 0);
  await page.getByLabel('Finding', { exact: true }).selectOption(finding?.check ?? '');
  await cards(page).first().click();
  await expect(page.getByRole('timer')).toContainText(`${String(finding?.first)} /`);
  await expect(
    page
      .getByRole('definition')
      .filter({ hasText: /^[\d.]+ s$/ })
      .first(),
  ).toBeVisible();

  const version = await pin(request, 'truth');
  await postJson(request, '/datasets/truth/edits', { trim: [{ group: 0, last: 14 }], exclude: [{ group: 1 }] });
  await page.goto('/datasets/truth');
  await expect(
    cards(page)
      .first()
      .getByTitle(/^15 of \d+ frames$/),
  ).toHaveText('1.0 s');
  const { num_samples: left } = await getJson<{ num_samples: number }>(request, '/datasets/truth/sample-count');
  expect(left).toBeLessThan(rows.num_samples);
  await expect(page.getByText(`${left.toLocaleString('en-US')} samples`)).toBeVisible();

  await page.goto(`/datasets/truth/review?episode=0&version=${version}`);
  const panel = page.getByRole('region', { name: 'Episode' });
  await expect(panel).toContainText('Not reviewed');
  await expect(panel).not.toContainText('Trimmed');
  await page.getByRole('link', { name: 'Open them in the dataset as it is now' }).click();
  await expect(panel).toContainText('Keeps frame 0 to 14');

  await press(page, 'f');
  await expect(page.getByRole('dialog').getByRole('button', { name: /^Episode 1, / })).toContainText('Excluded');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Episode 2, / })
    .click();
  await expectOpen(page, 2);
  await page.goBack();
  await expect(page.getByRole('dialog')).toContainText('Moments like frame 0 of Episode 0');
});
