/** Whether ten times the input takes about ten times as long. */
import { MODELS } from '../../src/base/shipped.js';
import { sentiwasm } from '../packages.js';
import type { Context, Table } from '../suite.js';
import { median, timeJobs } from '../timing.js';
import { toppedUp } from '../workload.js';

const FACTOR = 10;
const ROUNDS = 5;
/** A round has ten small inputs and one large one, each of texts of its own. The first round warms up. */
const SMALL_ROWS = 300;
const ROUND_ROWS = 2 * FACTOR * SMALL_ROWS;
/** `accurate` gets this share of each input, which also keeps the large message within what its encoder reads. */
const SLOW_SHARE = 1 / 20;

type Work = (texts: string[]) => () => unknown;

/** How many times as long the large input takes as a small one. */
async function growth(texts: readonly string[], work: Work): Promise<number> {
  const ratios: number[] = [];
  for (let start = 0; start < texts.length; start += ROUND_ROWS) {
    const part = (first: number, count: number): string[] =>
      texts.slice(start + first * SMALL_ROWS, start + (first + count) * SMALL_ROWS);
    const smalls = Array.from({ length: FACTOR }, (_, index) => work(part(index, 1)));
    const runSmalls = (): void => {
      for (const job of smalls) job();
    };
    const { small, large } = await timeJobs({ small: runSmalls, large: work(part(FACTOR, FACTOR)) });
    ratios.push((FACTOR * large) / small);
  }
  return median(ratios.slice(1));
}

function inOneMessage(handle: (text: string) => unknown): Work {
  return (texts) => {
    const text = texts.join(' ');
    return () => handle(text);
  };
}

export async function run(context: Context): Promise<Table[]> {
  const { load, loadTagger, tokenize } = await sentiwasm();
  // The large message must stay within the limit on one text.
  const texts = toppedUp(context.texts, (ROUNDS + 1) * ROUND_ROWS).map((text) => text.slice(0, 300));
  const works: [feature: string, grows: string, work: Work][] = [];
  for (const name of MODELS) {
    const [forRows, forLength] = [await load(name), await load(name)];
    const few = (rows: string[]): string[] => (name === 'accurate' ? rows.slice(0, rows.length * SLOW_SHARE) : rows);
    const joined = inOneMessage((text) => forLength.classify(text));
    works.push([`${name} classifyMany`, 'rows', (rows) => () => forRows.classifyMany(few(rows))]);
    works.push([`${name} classify`, 'length', (rows) => joined(few(rows))]);
  }
  const tagger = await loadTagger();
  works.push(['tag', 'length', inOneMessage((text) => tagger.tag(text))]);
  works.push(['tokenize', 'length', inOneMessage(tokenize)]);

  const rows = [];
  for (const [feature, grows, work] of works) rows.push({ feature, grows, 'times as long': await growth(texts, work) });
  const value = Math.max(...rows.map((row) => row['times as long']));
  const notes = [`From ${SMALL_ROWS} to ${FACTOR * SMALL_ROWS} texts, as rows or joined into one message.`];
  return [
    {
      title: 'Ten times the input',
      rows,
      notes,
      targets: [{ name: 'time for ten times the input, at worst', value, most: 12 }],
    },
  ];
}
