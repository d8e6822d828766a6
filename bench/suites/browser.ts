/** The browser build against `sentiment`, taking turns on one page in Chromium. */
import { execSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Browser } from 'playwright-core';
import { findBrowser, launchChromium, serveFolder } from '../../scripts/browsers.js';
import { MODELS } from '../../src/base/shipped.js';
import type { PageTimes } from '../probes/browser-page.js';
import type { Context, Row, Table } from '../suite.js';

const TITLE = 'Classifying in a browser, one thread';
/** At most the quarter that a race only warms up on. */
const FIRST_TEXTS = 10_000;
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

/** Evaluates `call` on a new page, where it can use `probe`, `library` and `texts`. */
async function onNewPage<Result>(browser: Browser, url: string, call: string): Promise<Result> {
  const page = await browser.newPage();
  await page.goto(url);
  const result = await page.evaluate<Result>(`import('/browser-page.js').then(async (probe) => {
    const [library, texts] = ['/sentiwasm/index.js', await (await fetch('/texts.json')).json()];
    return ${call};
  })`);
  await page.close();
  return result;
}

async function measureAll(browser: Browser, url: string, firstCount: number): Promise<Table> {
  const rows = [];
  for (const model of MODELS) {
    const entry = model === 'accurate' ? "'/sentiwasm/accurate.js'" : 'library';
    const call = `probe.measure(${entry}, '${model}', texts, ${firstCount})`;
    const { rates, loadMilliseconds, firstMilliseconds } = await onNewPage<PageTimes>(browser, url, call);
    const ratio = rates.model / rates.peer;
    rows.push({
      model,
      'messages/s': rates.model,
      "sentiment's messages/s": rates.peer,
      ratio,
      'load ms': loadMilliseconds,
      'first texts ms': firstMilliseconds.model,
      "sentiment's first texts ms": firstMilliseconds.peer,
    });
  }
  const notes = [
    `Headless Chromium ${browser.version()}. Each model takes turns with \`sentiment\` on a page of its own.`,
    'Loading runs from the import, served from the same machine, to the first result.',
    `The first texts are the ${firstCount.toLocaleString('en')} that follow, while the engine compiles.`,
  ];
  const value = rows[MODELS.indexOf('default')].ratio;
  return { title: TITLE, rows, notes, targets: [{ name: 'default / sentiment, in Chromium', value, least: 2 }] };
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  if (!findBrowser('CHROMIUM')) return [{ title: TITLE, rows: [], notes: ['Left out: Chromium is not installed.'] }];
  await writeSite(scratch, texts);
  const [site, browser] = await Promise.all([serveFolder(scratch, ISOLATION), launchChromium()]);
  try {
    const classifying = await measureAll(browser, site.url, Math.min(FIRST_TEXTS, texts.length >> 2));
    const calls = await onNewPage<Row>(browser, site.url, 'probe.measureCalls(library, texts)');
    return [classifying, { title: 'The rest of the API in a browser, messages a second', rows: [calls] }];
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
