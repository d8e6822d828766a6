import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import type { Browser, Page } from 'playwright-core';
import { build, createServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { madeUpMessages } from '../../bench/made-up.js';
import { percent, signed, whole } from '../../demo/format.js';
import { LIBRARIES } from '../../demo/race/libraries.js';
import { load } from '../../dist/node/index.js';
import { type Site, serveFolder } from '../../scripts/browsers.js';
import { MODELS } from '../../src/base/shipped.js';
import { inFirefox, launchBrowser } from './pages.js';

const MARKUP = '<img src=x onerror=alert(1)> <b>great</b> &lt;i&gt;';
const PATIENCE = 180_000;

/** In Firefox, Playwright sees no download and no worker's end, and cannot set the colours. Going Back hangs. */
const testInChromium = test.skipIf(inFirefox);
const KEEP_BLOBS = `globalThis.blobs = new Map(); const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => { const url = createObjectURL(blob); blobs.set(url, blob); return url; }; 0`;

const scratch = mkdtempSync(join(tmpdir(), 'sentiwasm-demo-'));
let browser: Browser;
let site: Site;
let page: Page;
let requests: string[];
let complaints: string[];

beforeAll(async () => {
  await build({ root: 'demo', logLevel: 'error', build: { outDir: join(scratch, 'site/some/folder') } });
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(join(scratch, 'site'))]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(scratch, { recursive: true });
});

beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  [requests, complaints] = [[], []];
  page.context().on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(`${site.url}some/folder/index.html`);
  if (inFirefox) await page.evaluate(KEEP_BLOBS);
  await shows('#words', 'emoticon');
});

afterEach(async () => {
  await page.close();
  expect(complaints).toEqual([]);
  expect(requests.filter((url) => !url.startsWith(site.url))).toEqual([]);
});

function shows(selector, text) {
  return page.locator(selector, { hasText: text }).waitFor();
}

function textsOf(selector) {
  return page.locator(selector).allTextContents();
}

/** For what a worker is still working out. */
function settled(selector) {
  return expect.poll(() => textsOf(selector), { timeout: PATIENCE });
}

function chooseModel(name) {
  return page.getByRole('radio', { name }).press('Space');
}

/**
 * By keyboard, since the answers that arrive move all that is below them. If that happens between a mouse's press and
 * its release, the click is lost.
 */
function activate(control) {
  return control.press('Enter');
}

function verdictOf({ label, score }) {
  return `${label}score ${signed(score)}`;
}

function saved(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

function choose(path) {
  return page.locator('#file-input').setInputFiles(path);
}

async function download() {
  const link = page.locator('#download:visible');
  if (inFirefox) {
    const { name, bytes } = await link.evaluate(async ({ download, href }: HTMLAnchorElement) => ({
      name: download,
      bytes: (await blobs.get(href).bytes()).toBase64(),
    }));
    return { name, bytes: Buffer.from(bytes, 'base64') };
  }
  const [file] = await Promise.all([page.waitForEvent('download'), activate(link)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function downloaded() {
  return String((await download()).bytes);
}

function commandLineOutput(path, ...options) {
  const out = join(mkdtempSync(join(scratch, 'out-')), 'out');
  execFileSync(process.execPath, ['dist/node/cli.js', 'classify', path, '--out', out, ...options], { stdio: 'pipe' });
  return readFileSync(out, 'utf8');
}

describe('a message', () => {
  const text = 'The food was amazing but the service was painfully slow';

  test("gets Node's label, probabilities, weights and phrase from each model, by keyboard alone", async () => {
    await page.getByLabel('Your message').fill(text);
    for (const name of MODELS) {
      const model = await load(name);
      const { label, score, probabilities, tokens } = model.explain(text);
      await shows('#verdict', verdictOf({ label, score }));
      expect(await textsOf('#probabilities .bar')).toEqual(
        Object.entries(probabilities).map(([name, probability]) => name + percent(probability)),
      );
      await settled('#words small:first-of-type').toEqual(tokens.map(({ weight }) => signed(weight)));
      expect(await textsOf('#marks mark')).toEqual(model.opinions(text).map((thing) => thing.text));

      await page.keyboard.press('Control+End');
      for (const _ of 'slow') await page.keyboard.press('Shift+ArrowLeft');
      const phrase = model.classifyPhrase(text, text.indexOf('slow'), text.length);
      await shows('#phrase', `slow${phrase.label}${signed(phrase.score)}`);
      for (const key of ['Shift+Tab', 'ArrowRight', 'Tab']) await page.keyboard.press(key);
    }
    await shows('#words', 'determiner');
    expect((await textsOf('#words small:last-of-type')).slice(0, 4)).toEqual([
      'determiner',
      'noun',
      'verb',
      'adjective',
    ]);
  });

  test('shows each stage of the pipeline, with markup as text', async () => {
    await page.getByLabel('Your message').fill(`u r sooooo good ${MARKUP}`);
    await page.getByLabel('Your message').selectText();
    await activate(page.getByText('Open the pipeline'));
    await shows('#stages', 'Decode');
    await chooseModel('sentistorm');
    await shows('#stages', 'Preprocess');
    expect(await textsOf('#stages h3')).toEqual(['Tokenize', 'Preprocess', 'Tag', 'Weigh', 'Classify']);
    expect((await textsOf('#stages > :nth-child(2) bdi')).slice(0, 4)).toEqual(['you', 'are', 'so', 'good']);
    expect(await page.locator('#phrase q').textContent()).toContain(MARKUP);
    expect(await page.locator('#message').locator('img, b, i').count()).toBe(0);
  });

  test('that is long is drawn in part, and one past the limit is refused in words', async () => {
    await page.getByLabel('Your message').fill('good '.repeat(1000));
    await shows('#words', '700 more');
    await page.getByLabel('Your message').evaluate((input: HTMLTextAreaElement) => {
      input.hidden = true;
      input.value = 'a'.repeat(2 ** 20 + 1);
      input.dispatchEvent(new Event('input'));
    });
    await shows('#message-error', 'over the limit');
    expect(await textsOf('#verdict, #probabilities, #words')).toEqual(['', '', '']);
  });

  test('has the things judged marked as it is typed, on a copy that wraps as the text area does', async () => {
    const input = page.getByLabel('Your message');
    await input.clear();
    await input.pressSequentially('The crew was lovely');
    await settled('#marks mark.positive').toEqual(['crew']);
    await input.pressSequentially(' but the wifi was useless');
    await settled('#opinions li').toEqual(['crewpositive', 'wifinegative']);
    expect(await textsOf('#marks mark.negative')).toEqual(['wifi']);

    await input.fill(`${`${text} ${'o'.repeat(150)}  ${MARKUP}\n`.repeat(9)}\n`);
    await shows('#opinions', 'service');
    const heights = await input.evaluate((area) => {
      const shown = area.clientHeight;
      area.style.height = '0';
      return [shown, area.scrollHeight];
    });
    expect(heights[0]).toBe(heights[1]);
  });

  test.each(['default', 'sentistorm'])('that is long gets the verdict of %s in the pipeline too', async (name) => {
    const long = 'The bus was on time. '.repeat(60) + 'What an awful, horrible mess. '.repeat(90);
    const { probabilities } = (await load(name)).classify(long);
    await chooseModel(name);
    await page.getByLabel('Your message').fill(long);
    await activate(page.getByText('Open the pipeline'));
    await shows('#stages', 'the whole message');
    expect(await textsOf('#stages > :last-child small')).toEqual(Object.values(probabilities).map(percent));
  });

  test('that is not English gets a note, for as long as it is so', async () => {
    await page.getByLabel('Your message').fill('Das Bad war sehr sauber, die Lage war toll');
    await shows('#verdict', 'does not look like English');
    await page.getByLabel('Your message').fill(text);
    await settled('#verdict').toEqual([verdictOf((await load()).classify(text))]);
  });

  test('that opens the page is positive under every model', async () => {
    const sample = await page.getByLabel('Your message').inputValue();
    for (const name of MODELS) expect((await load(name)).classify(sample).label, name).toBe('positive');
  });

  testInChromium('is judged by the model that the switch names, after Back too', async () => {
    await page.getByLabel('Your message').fill(text);
    await chooseModel('sentiklue');
    await shows('#verdict', verdictOf((await load('sentiklue')).classify(text)));
    await page.goto('about:blank');
    await page.goBack();
    await shows('#words', 'determiner');
    expect(await page.getByLabel('Your message').inputValue()).toBe(text);
    const named = await page.locator('#models label:has(:checked)').textContent();
    await shows('#verdict', verdictOf((await load(named)).classify(text)));
  });
});

describe('a model', () => {
  /** Holds back each download of a model's files, until the test lets it go on or fail. */
  async function holdDownloads(name, files) {
    const held = [];
    await page.context().route(files, (route) => void held.push(route));
    await chooseModel(name);
    await expect.poll(() => held.length, { timeout: PATIENCE }).toBeGreaterThan(0);
    return held;
  }

  testInChromium("that fails to download leaves another's result alone, and can be tried again", async () => {
    const verdict = await page.locator('#verdict').textContent();
    const held = await holdDownloads('sentiklue', /assets\/sentiklue/);
    const closed = page.workers().at(-1).waitForEvent('close');
    await chooseModel('default');
    await shows('#words', 'emoticon');
    await Promise.all([closed, ...held.map((route) => route.abort())]);
    expect(await textsOf('#verdict, #message-error')).toEqual([verdict, '']);

    await page.context().route(/assets\/sentiklue/, (route) => route.abort());
    await chooseModel('sentiklue');
    await shows('#message-error', 'sentiklue');
    await page.context().unrouteAll();
    await page.getByLabel('Your message').fill('great');
    await shows('#verdict', verdictOf((await load('sentiklue')).classify('great')));
    expect(await textsOf('#message-error')).toEqual(['']);
    complaints = complaints.filter((complaint) => !complaint.includes('ERR_FAILED'));
  });

  test('as large as accurate is downloaded only when chosen, and shows how far it is', async () => {
    expect(requests.filter((url) => url.includes('accurate'))).toEqual([]);
    const [piece] = await holdDownloads('accurate', /accurate.*-1of/);
    await page.waitForFunction(() => document.querySelector('#model-progress:not([hidden])')?.value > 0);
    expect(await textsOf('#verdict')).toEqual(['Loading accurate…']);
    await piece.continue();
    await shows('#verdict', 'positive');
    expect(await page.locator('#model-progress').isHidden()).toBe(true);
  });

  testInChromium('that is chosen stands out in forced colours', async () => {
    await page.emulateMedia({ forcedColors: 'active' });
    const [chosen, ...others] = await page
      .locator('#models label')
      .evaluateAll((labels) => labels.map((label) => getComputedStyle(label).color));
    expect(others).not.toContain(chosen);
  });
});

describe('a file', () => {
  test("that is dropped gives a chart, its rows as text, and the command line's output", async () => {
    const csv = `\ufeffid;Tweet\r\n1;"I love it;\nreally"\r\n2;=1+1 is awful\r\n3;\r\n4;"${MARKUP}"\r\n`;
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([contents], '<i>mine.csv'));
      return transfer;
    }, csv);
    await page.locator('#drop').dispatchEvent('drop', { dataTransfer });
    await shows('#file-status', /Labelled 3 rows of <i>mine.csv .* 1 with no text/);
    expect(await textsOf('#rows bdi')).toEqual(['I love it;\nreally', '=1+1 is awful', MARKUP]);
    expect(await page.locator('#file').locator('img, b, i').count()).toBe(0);
    const output = await downloaded();
    expect(output).toBe(commandLineOutput(saved('mine.csv', csv)));
    expect(output).toContain("'=1+1");
  });

  test("shows the report's findings by group and over time, from the accurate model too", async () => {
    const rows = ['<b>Kite</b>,03/04/2024,The seats were awful', 'Lark,03/05/2024,I hate the seat but love the food'];
    const path = saved('flights.csv', `airline,date,text\n${rows.join('\n')}\n`);
    await choose(path);
    await page.getByLabel('Group by').selectOption('airline');
    await page.getByLabel('Time column').selectOption('date');
    await shows('#findings', 'may be 2024-04-03 or 2024-03-04');
    await page.getByLabel('Dates').selectOption('month first');
    await shows('#findings', 'by day, from 2024-03-04 to 2024-03-05');
    expect(await textsOf('#findings section:first-child tbody bdi')).toContain('<b>Kite</b>');

    await page.locator('#file-task').selectOption('opinions');
    await shows('#file-status', /Found \d opinions in 2 rows/);
    const [out, report] = [join(scratch, 'things.csv'), join(scratch, 'things.html')];
    execFileSync(process.execPath, ['dist/node/cli.js', 'opinions', path, '--quiet', '--out', out, '--report', report]);
    expect(await downloaded()).toBe(readFileSync(out, 'utf8'));
    const things = [...readFileSync(report, 'utf8').matchAll(/<th scope="row"><bdi>(\w+)/g)].map(([, name]) => name);
    expect(await textsOf('#findings .overview bdi')).toEqual(things);
    expect(await page.locator('#findings .overview .bar').first().getAttribute('style')).toContain('width');
  });

  test('with an unclear header or another encoding is read once the visitor chooses', async () => {
    const path = saved('unclear.csv', Buffer.from('first,second\nx,I love this caf\xe9\n', 'latin1'));
    await choose(path);
    await shows('#file-error', /unclear.csv:2.*Choose its encoding/);
    await page.getByLabel('Encoding').selectOption('windows-1252');
    await shows('#file-error', 'Choose the column');
    await page.locator('#file-model').selectOption('sentiklue');
    await page.getByLabel('Text column').selectOption('second');
    await shows('#rows', 'I love this café');
    const options = ['--encoding', 'windows-1252', '--column', 'second', '--model', 'sentiklue'];
    expect(await downloaded()).toBe(commandLineOutput(path, ...options));
  });

  test('with a malformed record names its line, and labels the others', async () => {
    const path = saved('footer.csv', 'id,text\n1,fine\n2,good\nTotal\n');
    await choose(path);
    await shows('#file-error', /Left out.*1 record.*footer.csv:4/s);
    expect(await downloaded()).toBe(commandLineOutput(path, '--skip-bad'));
  });

  test('that is empty, or a picture, offers no download', async () => {
    for (const [contents, message] of [
      ['', 'has no rows'],
      ['GIF89a', 'a GIF picture'],
    ]) {
      await choose(saved('nothing.csv', contents));
      await shows('#file-error', message);
      expect(await page.locator('#download, #file-results').filter({ visible: true }).count()).toBe(0);
    }
  });

  test.each([
    ['twice.csv', 'text,text\nno,good\n', 'Text column', 'text, column 2'],
    ['blank.csv', 'id,\n1,good\n', 'Text column', '(no name), column 2'],
    ['nested.jsonl', '{"text":"no","user":{"note":"good"}}', 'Text column', 'user.note'],
    ['bare.csv', 'good\n', 'Header', 'none'],
    ['lists.json', '{"a":[{"text":"no"}],"b":[{"text":"good"}]}', 'Records', 'b'],
  ])('%s can be read by a choice', async (name, contents, control, label) => {
    await choose(saved(name, contents));
    await shows('#file .card', new RegExp(`${name}(:| in)`));
    await page.getByLabel(control).selectOption({ label });
    await shows('#file-status', `Labelled 1 row of ${name}`);
    await settled('#rows bdi').toEqual(['good']);
  });

  test('that is a workbook comes back as one, from the chosen sheet', async () => {
    const sheets = ['A', 'B'].map((name) => ({ name, rows: [['text'], [`I love ${name}`]] }));
    await choose(saved('book.xlsx', await writeXlsx({ sheets })));
    await shows('#file-status', 'and not "B"');
    await page.getByLabel('Sheet').selectOption('B');
    await shows('#file-status', /Labelled 1 row.*"text"\.$/);
    const { name, bytes } = await download();
    const { rows } = (await readXlsx(bytes)).sheets[0];
    expect([name, rows[1].slice(0, 2)]).toEqual(['book-sentiment.xlsx', ['I love B', 'positive']]);
  });

  test('that is chosen while the sample is being made is not replaced by it', async () => {
    await page.route(/sample-worker/, () => {}, { times: 1 });
    await page.evaluate(`globalThis.ended = 0; const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () { this.isSample && ended++; terminate.call(this); };
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) { this.isSample = typeof request === 'number'; postMessage.call(this, request); }; 0`);
    await activate(page.getByText('Try 100,000 made-up rows'));
    await choose(saved('mine.txt', 'good\n'));
    await shows('#file-status', 'of mine.txt');
    expect(await page.evaluate('ended')).toBe(1);
  });

  test('of 100,000 rows is labelled off the main thread, and shown a page at a time', async () => {
    const texts = madeUpMessages(100_000, 2);
    const results = (await load()).classifyMany(texts);
    const negative = texts.filter((_, index) => results[index].label === 'negative');
    // The scanner encodes each text with an emoji, as many rows have, so this counts those that the main thread reads.
    await page.evaluate(`globalThis.scanned = 0; const { encodeInto } = TextEncoder.prototype;
      TextEncoder.prototype.encodeInto = function (...args) { scanned++; return encodeInto.apply(this, args); }; 0`);
    await activate(page.getByText('Try 100,000 made-up rows'));
    await shows('#file-status', 'Labelled 100,000 rows');
    expect(await page.evaluate('scanned')).toBe(0);
    await shows('#shares', `negative${whole(negative.length)}`);
    await page.getByRole('radio', { name: 'negative' }).press('Space');
    await activate(page.getByLabel('Next rows'));
    expect(await textsOf('#rows bdi')).toEqual(negative.slice(10, 20));
    expect((await downloaded()).trimEnd().split('\n')).toHaveLength(100_001);

    await page.getByLabel('Your message').fill('😍');
    await expect.poll(() => page.evaluate('scanned'), { timeout: PATIENCE }).toBeGreaterThan(0);
  });
});

test('the race times every library, and downloads the peers only then', async () => {
  const peerRequests = () => requests.filter((url) => /wink|vader|pos-/.test(url));
  expect(peerRequests()).toEqual([]);
  await activate(page.getByRole('button', { name: 'Start the race' }));
  await shows('#race-status', /At sentiment, “.+” won .* At tagging, “.+” won|stopped/);
  expect(await textsOf('#race-error')).toEqual(['']);
  for (const [task, libraries] of Object.entries(LIBRARIES)) {
    const timed = libraries.map((library) => expect.stringMatching(`^${library}[1-9][\\d,]*$`));
    expect(await textsOf(`#race-${task} .bar`)).toEqual(timed);
  }
  expect(peerRequests()).not.toEqual([]);
});

testInChromium('the race can be cancelled, which ends its worker, and started again', async () => {
  const started = page.waitForEvent('worker');
  await activate(page.getByRole('button', { name: 'Start the race' }));
  const closed = (await started).waitForEvent('close');
  await activate(page.getByRole('button', { name: 'Cancel the race' }));
  await closed;
  expect(await textsOf('#race-status, #race-error')).toEqual(['The race was cancelled.', '']);
  await activate(page.getByRole('button', { name: 'Start the race' }));
  await shows('#race-status', 'Racing');
});

test('a phone in dark mode gets a dark page that fits its width', async () => {
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  const lightInk = await ink();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 320, height: 640 });
  await page.getByLabel('Your message').fill(`https://example.com/${'long'.repeat(50)}`);
  await choose(saved('wide.csv', `text\n${'wide'.repeat(50)}\n`));
  await shows('#file-status', 'Labelled 1 row');
  const overflowing = await page.evaluate(() =>
    [...document.querySelectorAll('html, .card')]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => `${box.id || box.tagName}: ${box.scrollWidth} in ${box.clientWidth}`),
  );
  expect(overflowing).toEqual([]);
  if (!inFirefox) expect(await ink()).not.toBe(lightInk);
});

test('the development server of npm run demo works too', async () => {
  const cacheDir = join(scratch, 'vite');
  const server = await createServer({ root: 'demo', cacheDir, logLevel: 'error', server: { port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  const live = await browser.newPage();
  live.setDefaultTimeout(PATIENCE);
  live.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await live.goto(server.resolvedUrls.local[0]);
  await live.locator('#words', { hasText: 'emoticon' }).waitFor();
  await live.locator('#file-input').setInputFiles('examples/messages.csv');
  await live.locator('#file-status', { hasText: 'Labelled' }).waitFor();
  await live.close();
});
