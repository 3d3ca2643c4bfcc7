import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const SHELL = 'chromium-headless-shell';

/** The first of these that the machine has, so that the tests download nothing. */
function chromium(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found =
    process.env.CHROMIUM ??
    [...candidates, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync);
  if (!found) {
    throw new Error('No Chromium found. Install it, or set CHROMIUM to the path of its program.');
  }
  return found;
}

export default defineConfig({
  testDir: 'e2e',
  projects: [
    {
      name: 'tests',
      // The headless shell draws the same pages without the browser's own windows, and no time goes to emulating a GPU.
      use: {
        launchOptions: { executablePath: chromium(SHELL, ...WHOLE_BROWSERS), args: ['--disable-gpu'] },
        contextOptions: { reducedMotion: 'reduce' },
      },
    },
    {
      name: 'bench',
      testMatch: '*.bench.ts',
      use: { launchOptions: { executablePath: chromium(...WHOLE_BROWSERS, SHELL) } },
    },
  ],
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 180_000,
  maxFailures: 1,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
