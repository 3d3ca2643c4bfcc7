import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request as forward, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';

export const PREFIX = '/tools/windrow';

export const S3_KEY = { accessKey: 'windrow', secretKey: 'secret-of-the-bucket' };

const WEED = fileURLToPath(new URL('../../.tools/programs/bin/weed', import.meta.url));

async function serve(listener?: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const stop = () => server.close().closeAllConnections();
  return { port, url: `http://127.0.0.1:${port}`, stop };
}

async function freePort() {
  const { port, stop } = await serve();
  stop();
  return port;
}

/** A proxy that removes the prefix, and says so if `announces`. Anything outside it is a 404, which fails the test. */
export function startProxy(target: string, announces: boolean) {
  return serve((request, response) => {
    const { url = '', method, headers } = request;
    if (!url.startsWith(`${PREFIX}/`)) {
      response.writeHead(404).end();
      return;
    }
    const announced = {
      'x-forwarded-proto': 'http',
      'x-forwarded-host': headers.host,
      'x-forwarded-prefix': PREFIX,
      'x-forwarded-for': '127.0.0.1',
    };
    const options = { method, headers: { ...headers, ...(announces && announced) } };
    const passed = forward(target + url.slice(PREFIX.length), options, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    request.pipe(passed.on('error', () => response.destroy()));
  });
}

/** Stands in for the Hugging Face Hub. `lab/rows` has one CSV file, and the download from `lab/silent` never starts. */
export function startHub(csv: string) {
  return serve(({ url = '' }, response) => {
    if (url.includes('/revision/main')) {
      response.end(JSON.stringify({ sha: 'c0ffee' }));
    } else if (url.includes('/tree/')) {
      response.end(JSON.stringify([{ type: 'file', path: 'rows.csv', size: Buffer.byteLength(csv) }]));
    } else if (!url.includes('/resolve/')) {
      response.writeHead(404).end();
    } else if (!url.includes('/lab/silent/')) {
      response.end(csv);
    }
  });
}

/** SeaweedFS, with files in the bucket `lake`. Windrow signs with `S3_KEY`, and this file's own requests are unsigned. */
export async function startS3(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'windrow-s3-'));
  const port = await freePort();
  const flags = ['-ip=127.0.0.1', '-ip.bind=127.0.0.1', `-s3.port=${port}`, '-s3.port.iceberg=0', `-dir=${folder}`];
  for (const part of [
    's3.port.grpc',
    ...['master', 'volume', 'filer'].flatMap((each) => [`${each}.port`, `${each}.port.grpc`]),
  ]) {
    flags.push(`-${part}=${await freePort()}`);
  }
  const identities = [
    { name: 'anonymous', actions: ['Admin'] },
    { name: 'windrow', credentials: [S3_KEY], actions: ['Read', 'List'] },
  ];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  flags.push(`-s3.config=${join(folder, 's3.json')}`);
  const master = ['telemetry=false', 'raftHashicorp', 'electionTimeout=1s', 'volumeSizeLimitMB=64'];
  const weed = spawn(WEED, ['server', '-s3', ...flags, ...master.map((flag) => `-master.${flag}`)], {
    stdio: 'ignore',
  });
  const url = `http://127.0.0.1:${port}`;
  for (const [path, body] of [['', ''], ...Object.entries(files)]) {
    const put = () => fetch(`${url}/lake/${path ?? ''}`, { method: 'PUT', body }).then(({ ok }) => ok, String);
    await expect.poll(put, { timeout: 90_000 }).toBe(true);
  }
  async function stop() {
    weed.kill('SIGKILL');
    await once(weed, 'exit');
    rmSync(folder, { recursive: true });
  }
  return { url, stop };
}
