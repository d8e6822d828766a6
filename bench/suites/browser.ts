/** The browser build against `sentiment`, taking turns on one page in Chromium. */
import { execSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { findChromium, launchChromium, serveFolder } from '../../scripts/chromium.js';
import type { PageTimes } from '../probes/browser-page.js';
import type { Context, Table } from '../suite.js';

const TITLE = 'Classifying in a browser, one thread';
/** An isolated page gets a finer clock. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

async function writeSite(folder: string, texts: string[]): Promise<void> {
  execSync('npm run build:browser', { stdio: 'pipe' });
  cpSync('dist/browser', join(folder, 'sentiwasm'), { recursive: true });
  const entryPoints = ['bench/probes/browser-page.ts'];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm', logLevel: 'error' });
  writeFileSync(join(folder, 'texts.json'), JSON.stringify(texts));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Benchmark</title>');
}

async function measureIn(folder: string): Promise<PageTimes & { version: string }> {
  const [site, browser] = await Promise.all([serveFolder(folder, ISOLATION), launchChromium()]);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const times = await page.evaluate<PageTimes>(`import('/browser-page.js').then(async ({ measure }) =>
      measure('/sentiwasm/index.js', await (await fetch('/texts.json')).json()))`);
    return { ...times, version: browser.version() };
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  if (!findChromium()) return [{ title: TITLE, rows: [], notes: ['Left out: Chromium is not installed.'] }];
  await writeSite(scratch, texts);
  const { rates, loadMilliseconds, version } = await measureIn(scratch);
  const rows = Object.entries(rates).map(([name, rate]) => ({
    classifier: name,
    'messages/s': rate,
    'load ms': loadMilliseconds[name],
  }));
  const notes = [`Headless Chromium ${version}. Loading runs from the request, on this machine, to the first result.`];
  const targets = [{ name: 'default / sentiment, in Chromium', value: rates.default / rates.sentiment, least: 2 }];
  return [{ title: TITLE, rows, notes, targets }];
}
