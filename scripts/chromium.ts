/** Chromium and a static file server, for the browser tests, the browser benchmark and the demo's screenshot. */
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { preview } from 'vite';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
}

export function launchChromium(flags: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`none of ${PROGRAMS.join(', ')} is on PATH: install one, or set CHROMIUM`);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...flags] });
}

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder's files as they are, on a free port of this machine. */
export async function serveFolder(folder: string, headers: Record<string, string> = {}): Promise<Site> {
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    appType: 'mpa',
    build: { outDir: resolve(folder) },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: server.resolvedUrls?.local[0] as string, close: () => server.close() };
}
