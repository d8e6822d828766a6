/** Runs the docs' command lines in a shell, on made-up files of the names that they use. */
import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { madeUpExamples } from '../../bench/made-up.js';
import { CLI, scratch } from '../cli/command.js';
import { listingsOf, PAGES } from './pages.js';

/** The services do not end by themselves: test/services and test/integration have them. */
const COMMAND = /^(?:npx )?(sentiwasm (?!serve|kafka|storm).*)/gm;

const examples = madeUpExamples(45, 1);
const csv = stringify(examples, { header: true });
const tsv = stringify(examples, { header: true, delimiter: '\t' });
const conll = 'cats\tN\npurr\tV\n\ndogs\tN\nbark\tV\n';
const coded = examples.filter(({ label }) => label !== 'neutral');
const FILES = {
  ...Object.fromEntries(['tweets', 'reviews', 'tickets', 'mine', 'train', 'test'].map((name) => [`${name}.csv`, csv])),
  'flights.csv': stringify(
    examples.map(({ text }, row) => ({ airline: row % 2 ? 'Kite' : 'Lark', date: `2024-03-0${1 + (row % 5)}`, text })),
    { header: true },
  ),
  'targets.csv': 'label,from,to,target,text\nnegative,4,8,wifi,The wifi was useless\n',
  'train.tsv': tsv,
  'dev.tsv': tsv,
  'export.jsonl.gz': gzipSync(examples.map(({ text }) => JSON.stringify({ data: { text } })).join('\n')),
  'sentiment140.csv': Buffer.from(
    stringify(
      coded.map(({ text, label }, id) => [
        label === 'positive' ? 4 : 0,
        id,
        '',
        '',
        'zoé',
        text.replace(/[^ -~]/g, ''),
      ]),
    ),
    'latin1',
  ),
  'oct27.conll': conll,
  'daily547.conll': conll,
  'paths.tsv': '00\tcats\t9\n01\tpurr\t9\n',
  'mine.tsv': 'laggy\t-2\nsnappy\t2\n',
  'AFINN-111.txt': 'awful\t-3\ngreat\t3\n',
  'SentiWords_1.0.txt': 'awful#a\t-0.8\ngreat#a\t0.7\n',
};

const { folder, write } = scratch();
for (const [name, contents] of Object.entries(FILES)) write(name, contents);

function commandsOf(page: string): string[] {
  const lines = listingsOf(page, 'sh').join('').replaceAll('\\\n', '');
  return [...lines.matchAll(COMMAND)].map(([, command]) => command);
}

// They run in the pages' order, since one may read what another wrote. A comment is what the command prints.
test.skipIf(process.platform === 'win32').each(PAGES.flatMap(commandsOf))('%s', (command) => {
  const script = `sentiwasm() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: folder, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  const [, printed] = command.split(/ +# /);
  if (printed) expect(stdout).toBe(`${printed}\n`);
});
