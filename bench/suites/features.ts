/** The rest of the API, for each model. */
import { costOf, MODELS, type ModelName } from '../../src/base/shipped.js';
import { MODEL_CALLS } from '../calls.js';
import { sentiwasm, sentiwasmTrain } from '../packages.js';
import type { Context, Row, Table } from '../suite.js';
import { batches, race, timeJobs } from '../timing.js';

const SECONDS = 0.4;
const BATCH_SIZE = 100;
const EVALUATED_ROWS = 2000;
const MOST_MICROSECONDS = 400_000;

async function rateOf<Item>(
  call: (item: Item) => unknown,
  items: Item[],
  size?: (item: Item) => number,
): Promise<number> {
  return race([{ name: 'call', run: call }], items, { seconds: SECONDS, size }).call;
}

async function modelRow(name: ModelName, texts: string[]): Promise<Row> {
  const { load } = await sentiwasm();
  const { evaluate } = await sentiwasmTrain();
  const [batched, evaluated] = [await load(name), await load(name)];
  const count = (batch: string[]): number => batch.length;
  const row: Row = { model: name };
  row.classifyMany = await rateOf((batch) => batched.classifyMany(batch), batches(texts, BATCH_SIZE), count);
  // Each call gets a newly loaded model, whose caches are empty.
  for (const [feature, open] of Object.entries(MODEL_CALLS)) row[feature] = await rateOf(open(await load(name)), texts);
  const score = (batch: string[]): unknown =>
    evaluate(
      evaluated,
      batch.map((text) => ({ text, label: 'neutral' })),
    );
  row.evaluate = await rateOf(score, batches(texts, Math.min(EVALUATED_ROWS, MOST_MICROSECONDS / costOf(name))), count);
  return row;
}

export async function run({ texts }: Context): Promise<Table[]> {
  const { load, loadTagger, tokenize } = await sentiwasm();
  const rows: Row[] = [];
  for (const name of MODELS) rows.push(await modelRow(name, texts));
  rows.push({ model: 'none', tokenize: await rateOf(tokenize, texts) });

  const loads = Object.fromEntries(MODELS.map((name) => [name, (): Promise<unknown> => load(name)]));
  const seconds = await timeJobs({ ...loads, tagger: () => loadTagger() }, 5);
  const loadRows = Object.entries(seconds).map(([model, time]) => ({ model, 'load ms': 1000 * time }));
  return [
    { title: 'The rest of the API, messages a second', rows, notes: ['`evaluate` includes its bootstrap intervals.'] },
    { title: 'Loading a model again in a warm process', rows: loadRows },
  ];
}
