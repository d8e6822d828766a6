/** Runs the docs' JavaScript against the built package. A line such as `x; // 'positive'` is checked. */
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { madeUpExamples } from '../bench/made-up.js';

const PAGES = [
  'README.md',
  ...['docs', 'models', 'lexica', 'bench'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${folder}/${name}`),
  ),
];
const listingsOf = (page) => [...readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

/** What the listings take for granted. */
const PRELUDE = `
  import { deepStrictEqual } from 'node:assert';
  import { load } from 'sentiwasm';
  import { ablate, crossValidate, exportFeatures, exportLibsvmModel, heatMap, train, tune } from 'sentiwasm/train';
  const examples = ${JSON.stringify(madeUpExamples(45, 1))};
  const testExamples = ${JSON.stringify(madeUpExamples(30, 2))};
`;
const FILES = {
  'mine.tsv': 'laggy\t-2\nsnappy\t2\n',
  'clues.txt':
    'type=weaksubj len=1 word1=snappy pos1=adj stemmed1=n priorpolarity=positive\ntype=weaksubj len=1 word1=laggy pos1=adj stemmed1=n priorpolarity=negative\n',
  'nrc/unigrams-pmilexicon.txt': '#snappy\t2.5\t9\t1\n#laggy\t-2.5\t1\t9\n',
  'train.conll': 'cats\tN\npurr\tV\n\ndogs\tN\nbark\tV\n',
  'test.conll': 'cats\tN\nbark\tV\n',
};

const folder = mkdtempSync(join(tmpdir(), 'sentiwasm-docs-'));
mkdirSync(join(folder, 'node_modules'));
mkdirSync(join(folder, 'nrc'));
symlinkSync(resolve('.'), join(folder, 'node_modules/sentiwasm'), 'junction');
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
afterAll(() => rmSync(folder, { recursive: true }));

/** Each listing is a block inside the one before, so it sees the earlier names and may declare them anew. */
function programOf(listings) {
  const blocks = listings.map((code) =>
    code
      .replace(/^import (\{.*\}) from ('.*');/gm, 'const $1 = await import($2);')
      .replace(/^(?!const |await |import )(\S.*); +\/\/ ((?:['[]|\{ \w+:|true)[^…\n]*)$/gm, 'deepStrictEqual($1, $2);'),
  );
  return `${PRELUDE}{\n${blocks.join('{\n')}${'}'.repeat(blocks.length)}`;
}

// The browser page's listings need a browser: test/browser has them.
test.each(PAGES.filter((page) => page !== 'docs/browser.md' && listingsOf(page).length > 0))(
  'the listings of %s run',
  async (page) => {
    writeFileSync(join(folder, 'listings.mjs'), programOf(listingsOf(page)));
    const { stderr } = await promisify(execFile)(process.execPath, ['listings.mjs'], { cwd: folder });
    expect(stderr).toBe('');
  },
);

test.each(PAGES)('the links of %s lead to files', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
