import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as sentiwasm from '../../dist/node/index.js';
import { survey } from './app/survey.js';
import { BUILDS, createApp } from './builds.js';
import { launchBrowser, visitFolder } from './pages.js';

const scratch = mkdtempSync(join(tmpdir(), 'sentiwasm-accurate-'));
const app = join(scratch, 'app');
let browser: Browser;

beforeAll(async () => {
  createApp(app);
  for (const file of [join(app, 'main.js'), join(app, 'worker.js')]) {
    writeFileSync(file, readFileSync(file, 'utf8').replace("'sentiwasm'", "'sentiwasm/accurate'"));
  }
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Loads the default source in the page, and gives the steps reported and then a result, or the error. */
function loadWithProgress(page) {
  return page.evaluate(`(async (steps) => {
    const model = await sentiwasm.load(undefined, { onProgress: (step) => steps.push(step) });
    return { steps, recipe: model.info.recipe, result: model.classify('I wish it were any good') };
  })([]).catch(String)`);
}

test.each(Object.keys(BUILDS))('with %s, a page gets accurate, and hears of each piece', async (build) => {
  const out = join(scratch, build);
  await BUILDS[build](app, out);
  const model = await sentiwasm.load('accurate');
  expect(await loadWithProgress(await visitFolder(browser, out))).toEqual({
    steps: Array.from({ length: 21 }, (_, done) => ({ done, total: 20 })),
    recipe: model.info.recipe,
    result: model.classify('I wish it were any good'),
  });
});

describe('on a plain page', () => {
  const out = join(scratch, 'plain');
  beforeAll(() => BUILDS['plain modules'](app, out));

  test("a Web Worker gets Node's results from accurate", async () => {
    const page = await visitFolder(browser, out);
    const inNode = JSON.parse(await survey(sentiwasm, 'accurate'));
    expect(JSON.parse(await page.evaluate("surveyInWorker('accurate')"))).toEqual(inNode);
  });

  test('a piece that does not arrive is an error that names the model', async () => {
    const page = await visitFolder(browser, out);
    await page.route('**/accurate.swm*-7of*', (route) => route.abort());
    expect(await loadWithProgress(page)).toMatch(/^DataError: cannot fetch the accurate model/);
  });
});
