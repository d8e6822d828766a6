import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import * as sentiwasm from '../../dist/node/index.js';
import { launchChromium, serveFolder } from '../../scripts/browsers.js';
import { PIECES_FOLDER } from '../../scripts/model-modules.js';
import { SHIPPED } from '../../src/base/shipped.js';
import { GRAM_WEIGHTS, TOKEN_WEIGHTS } from '../../src/text/language/learned.js';
import { survey } from './app/survey.js';
import { BUILDS, createApp } from './builds.js';
import { inFirefox, launchBrowser, visit, visitFolder } from './pages.js';

const CODE_BUDGET = 60_000;
const SMALL_MODELS = SHIPPED.filter((name) => name !== 'accurate');

const scratch = mkdtempSync(join(tmpdir(), 'sentiwasm-browser-'));
const app = join(scratch, 'app');
const inNode = {};
let browser: Browser;

beforeAll(async () => {
  createApp(app);
  browser = await launchBrowser();
  for (const name of SMALL_MODELS) inNode[name] = JSON.parse(await survey(sentiwasm, name));
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

async function expectNodesResults(page, surveyor, name) {
  expect(JSON.parse(await page.evaluate(`${surveyor}('${name}')`))).toEqual(inNode[name]);
}

/** The model's module, or the first of them. */
function moduleOf(name) {
  const file = readdirSync(PIECES_FOLDER).find((piece) => piece.startsWith(`${name}.`));
  return readFileSync(join(PIECES_FOLDER, file), 'latin1');
}

function watchDownloads(page) {
  const models = [];
  page.on('request', (request) => models.push(...(/(\w+)\.swm/.exec(request.url())?.slice(1) ?? [])));
  return models;
}

function loadError(page, source = 'default') {
  return page.evaluate(`sentiwasm.load('${source}').then(() => 'it loaded', String)`);
}

describe.each(Object.keys(BUILDS))('with %s', (build) => {
  const out = join(scratch, build);
  beforeAll(() => BUILDS[build](app, out));

  test("a page gets Node's results from every shipped model", async () => {
    const page = await visitFolder(browser, out);
    for (const name of SMALL_MODELS) await expectNodesResults(page, 'surveyInPage', name);
  });

  test("a Web Worker gets Node's results", async () => {
    await expectNodesResults(await visitFolder(browser, out), 'surveyInWorker', 'default');
  });

  test('a page downloads the model that it loads, and no other', async () => {
    const page = await visitFolder(browser, out);
    const downloaded = () =>
      page.evaluate(() =>
        performance.getEntriesByType('resource').reduce((sum, file) => sum + file.decodedBodySize, 0),
      );
    const moduleSize = moduleOf('sentiklue').length;
    const smallestModel = moduleOf('tagger').length;
    expect(await downloaded()).toBeLessThan(smallestModel);
    expect(await loadError(page, 'sentiklue')).toBe('it loaded');
    expect(await downloaded()).toBeGreaterThan(moduleSize);
    expect(await downloaded()).toBeLessThan(moduleSize + smallestModel);
  });

  test('asking for accurate names the import that has it', async () => {
    expect(await loadError(await visitFolder(browser, out), 'accurate')).toMatch(
      /^UsageError: .*'sentiwasm\/accurate'/,
    );
  });

  test.skipIf(build === 'plain modules')('the output has the small models, and nothing of accurate', () => {
    const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
    const code = files.map((file) => readFileSync(join(out, file), 'latin1')).join('');
    expect(SHIPPED.filter((name) => code.includes(moduleOf(name).slice(1000, 1100)))).toEqual(SMALL_MODELS);
  });
});

test("Vite's development server gives Node's results", async () => {
  const server = await createServer({ root: app, configFile: false, logLevel: 'error', server: { port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  await expectNodesResults(await visit(browser, server.resolvedUrls.local[0]), 'surveyInPage', 'default');
});

describe('on a plain page', () => {
  const out = join(scratch, 'plain');
  beforeAll(async () => {
    await BUILDS['plain modules'](app, out);
    cpSync('models/sentiklue.swm', join(out, 'mine.swm'));
  });

  test('a model loads from a URL and from bytes', async () => {
    const page = await visitFolder(browser, out);
    const expected = (await sentiwasm.load('sentiklue')).classify('Loving it :)');
    for (const source of [
      "'mine.swm'",
      "new URL('mine.swm', location)",
      "await (await fetch('mine.swm')).arrayBuffer()",
    ]) {
      const classified = `(async () => (await sentiwasm.load(${source})).classify('Loving it :)'))()`;
      expect(await page.evaluate(classified)).toEqual(expected);
    }
  });

  test('a file that is missing, or is no model, is named', async () => {
    const page = await visitFolder(browser, out);
    expect(await loadError(page, 'gone.swm')).toBe('DataError: cannot fetch gone.swm: the server answered 404');
    expect(await loadError(page, 'index.html')).toBe('DataError: index.html: this is not a sentiwasm model file');
    await page.route('**/default.swm*', (route) => route.abort());
    expect(await loadError(page)).toMatch(/^DataError: cannot fetch the default model/);
  });

  test('a policy that blocks WebAssembly is named with its cure, before any model is downloaded', async () => {
    const page = await visitFolder(browser, out, { 'Content-Security-Policy': "default-src 'self'" });
    const models = watchDownloads(page);
    const advice = /^UsageError: .*Content-Security-Policy.*'wasm-unsafe-eval'/;
    expect(await loadError(page)).toMatch(advice);
    expect(await loadError(page, 'mine.swm')).toMatch(advice);
    expect(models).toEqual(['mine']);
  });

  test('that cure is enough, even where nothing may be fetched', async () => {
    const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
    await expectNodesResults(
      await visitFolder(browser, out, { 'Content-Security-Policy': policy }),
      'surveyInPage',
      'default',
    );
  });

  // V8 has no SIMD on an x64 processor without SSE4.1; on Arm it cannot be switched off.
  test.runIf(process.arch === 'x64' && !inFirefox)('a browser with no SIMD is told which ones have it', async () => {
    const old = await launchChromium(['--js-flags=--no-enable-sse4-1']);
    onTestFinished(() => old.close());
    expect(await loadError(await visitFolder(old, out))).toMatch(/^UsageError: .*SIMD.*Safari 16\.4/);
  });
});

test('examples/page.html labels what is typed', async () => {
  cpSync('examples/page.html', join(app, 'page.html'));
  const site = await serveFolder(app);
  onTestFinished(site.close);
  const page = await visit(browser, `${site.url}page.html`);
  await page.getByLabel('Message').fill('This is awful, I hate it');
  await page.getByRole('status').getByText('negative').waitFor();
});

test("the code that a page fetches for load() fits in 60 kB gzipped, the language detector's weights apart", async () => {
  const out = join(scratch, 'measured');
  await BUILDS['plain modules'](app, out);
  const page = await visitFolder(browser, out);
  expect(await loadError(page)).toBe('it loaded');
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const all = readdirSync('dist/browser').filter((file) => file.endsWith('.js'));
  const fetched = all.filter((file) => urls.some((url) => url.endsWith(`/sentiwasm/${file}`)));
  expect(fetched).toEqual(expect.arrayContaining(['index.js', expect.stringMatching(/^core-/)]));

  const sizeOf = (files, strip = (code) => code) =>
    files.reduce((sum, file) => sum + gzipSync(strip(readFileSync(join('dist/browser', file), 'utf8'))).length, 0);
  const size = sizeOf(fetched, (code) => code.replace(GRAM_WEIGHTS, '').replace(TOKEN_WEIGHTS, ''));
  console.info(`gzipped bytes: load() ${size}, with the weights ${sizeOf(fetched)}; all code ${sizeOf(all)}`);
  expect(size).toBeLessThanOrEqual(CODE_BUDGET);
});
