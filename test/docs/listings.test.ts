/** Runs the docs' JavaScript against the built package. A line such as `x; // 'positive'` is checked. */
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { madeUpExamples } from '../../bench/made-up.js';
import { scratch } from '../cli/command.js';
import { listingsOf, PAGES } from './pages.js';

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

const { folder, path, write } = scratch();
mkdirSync(path('node_modules'));
mkdirSync(path('nrc'));
symlinkSync(resolve('.'), path('node_modules/sentiwasm'), 'junction');
for (const [name, text] of Object.entries(FILES)) write(name, text);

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
test.each(PAGES.filter((page) => page !== 'docs/browser.md' && listingsOf(page, 'js').length > 0))(
  'the listings of %s run',
  async (page) => {
    write('listings.mjs', programOf(listingsOf(page, 'js')));
    const { stderr } = await promisify(execFile)(process.execPath, ['listings.mjs'], { cwd: folder });
    expect(stderr).toBe('');
  },
);
