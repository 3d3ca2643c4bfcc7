import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';

const JAR =
  process.env.WINDROW_JAR ?? fileURLToPath(new URL('../../backend/server/target/windrow.jar', import.meta.url));

/** The folder that scripts/make-quick-start filled. `make test` names it; without it, the jar starts as users start it. */
const QUICK_START = process.env.WINDROW_QUICK_START ?? '';
const QUICK_JVM = fileURLToPath(new URL('../../scripts/quick-jvm.options', import.meta.url));

/** Chromium logs every refusal by the server. Those that a test provokes are listed in `refusals`. */
const REFUSAL = /^Failed to load resource: the server responded with a status of (\d+)/;

interface Server {
  url: string;
  home: string;
  /** The LeRobot folder that the demo drew. */
  recording: string;
}

export async function withServer(
  flagsFor: (home: string) => string[],
  work: (server: Server) => Promise<void>,
  variables: Record<string, string> = {},
) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'windrow-e2e-')));
  // Under root, PostgreSQL may run as another user.
  chmodSync(home, 0o755);
  const flags = [`--windrow.home=${home}`, '--server.port=0', ...flagsFor(home)];
  if (QUICK_START && flags.includes('--windrow.demo=true')) {
    execFileSync('cp', ['-a', `${QUICK_START}/demo-home/.`, home]);
  }
  const quick = [`@${QUICK_JVM}`, '-XX:+UseSerialGC', `-XX:SharedArchiveFile=${QUICK_START}/classes.jsa`];
  const program = QUICK_START ? [...quick, '-jar', `${QUICK_START}/windrow.jar`] : ['-jar', JAR];
  const java = spawn('java', [...program, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, ...variables },
  });
  const exit = once(java, 'exit');
  let log = '';
  const url = await new Promise<string>((resolve, reject) => {
    java.stdout.on('data', (chunk: Buffer) => {
      log += chunk.toString();
      const ready = /Windrow is ready at (http:\/\/localhost:\d+)/.exec(log)?.[1];
      if (ready) {
        resolve(ready);
      }
    });
    exit.then(() => reject(new Error(`The server did not start. Has \`make build\` run?\n${log}`)), reject);
  });
  await work({ url, home, recording: join(home, 'staging', 'demo') });
  java.kill();
  await exit;
  rmSync(home, { recursive: true });
  expect(log).not.toContain(' ERROR ');
}

export const test = base.extend<{ refusals: number[] }, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      await withServer((home) => [`--windrow.import-roots=${home}`, '--windrow.demo=true'], use);
    },
    { scope: 'worker', timeout: 300_000 },
  ],

  baseURL: ({ server }, use) => use(server.url),

  refusals: [
    async ({ page }, use) => {
      const refusals: number[] = [];
      const errors: string[] = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => {
        if (message.type() === 'error' && !refusals.includes(Number(REFUSAL.exec(message.text())?.[1]))) {
          errors.push(`${message.text()} at ${message.location().url}`);
        }
      });
      await use(refusals);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** Skips the test unless `present`. Where TESTS_MAY_LACK is set and does not list `name`, the test fails. */
export function requires(present: boolean, name: string, fix: string) {
  if (present) {
    return;
  }
  const message = `*** This test lacks ${name}. ${fix} ***`;
  if (process.env.TESTS_MAY_LACK?.split(' ').includes(name) === false) {
    throw new Error(message);
  }
  console.warn(message);
  base.skip(true, message);
}

export { expect };
