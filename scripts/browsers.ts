/** Browsers and a static file server, for the browser tests, the browser benchmark and the demo's screenshot. */
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { type Browser, chromium, firefox } from 'playwright-core';
import { preview } from 'vite';

/** Each browser's programs, by the setting that can give its path instead. */
const PROGRAMS = { CHROMIUM: ['chromium', 'chromium-browser', 'google-chrome'], FIREFOX: ['firefox-esr', 'firefox'] };

export function findBrowser(setting: keyof typeof PROGRAMS): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS[setting].flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env[setting] ?? candidates.find((candidate) => existsSync(candidate));
}

function requireBrowser(setting: keyof typeof PROGRAMS): string {
  const path = findBrowser(setting);
  if (!path) throw new Error(`none of ${PROGRAMS[setting].join(', ')} is on PATH: install one, or set ${setting}`);
  return path;
}

export function launchChromium(flags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: requireBrowser('CHROMIUM'),
    args: ['--disable-gpu', '--disable-quic', ...flags],
  });
}

/** This channel drives an ordinary Firefox, over WebDriver BiDi. With no DNS, it cannot call its makers' services. */
export function launchFirefox(): Promise<Browser> {
  const firefoxUserPrefs = { 'network.dns.disabled': true };
  return firefox.launch({ channel: 'moz-firefox', executablePath: requireBrowser('FIREFOX'), firefoxUserPrefs });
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
