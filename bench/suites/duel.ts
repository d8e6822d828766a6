/** The default model against each of its two nearest rivals, with nothing else in the process. */
import { openClassifiers } from '../classifiers.js';
import { FASTTEXT, FASTTEXT_NOTE, FastText, NO_FASTTEXT_NOTE } from '../fasttext.js';
import { sentiwasm } from '../packages.js';
import type { Context, Row, Table } from '../suite.js';
import { batches, median, race } from '../timing.js';

const BATCH_SIZE = 1000;
const TURNS = 5;

type Pair = { ours: number; peer: number };

/** Both are timed at every turn, so that a slow spell of the machine falls on both. */
async function duel(call: string, peer: string, turn: () => Promise<Pair> | Pair): Promise<Row & { times: number }> {
  const pairs: Pair[] = [];
  while (pairs.length < TURNS) pairs.push(await turn());
  return {
    call,
    'messages/s': median(pairs.map(({ ours }) => ours)),
    peer,
    "peer's messages/s": median(pairs.map((pair) => pair.peer)),
    times: median(pairs.map((pair) => pair.ours / pair.peer)),
  };
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const classifiers = await openClassifiers(['default', 'sentiment']);
  const single = await duel('classify', 'sentiment', () => {
    const rates = race(classifiers, texts);
    return { ours: rates.default, peer: rates.sentiment };
  });
  const rows = [single];
  const targets = [{ name: 'classify / sentiment', value: single.times, least: 2.8, aim: 4 }];

  const fastText = FastText.open(scratch);
  if (fastText) {
    const model = await (await sentiwasm()).load();
    const runner = { name: 'ours', run: (batch: string[]) => model.classifyMany(batch) };
    const batched = await duel('classifyMany', FASTTEXT, async () => ({
      ours: race([runner], batches(texts, BATCH_SIZE), { size: (batch) => batch.length }).ours,
      peer: await fastText.rate(texts),
    }));
    rows.push(batched);
    targets.push({ name: 'classifyMany / fastText', value: batched.times, least: 2, aim: 3 });
  }
  const notes = [`The median of ${TURNS} turns.`, fastText ? FASTTEXT_NOTE : NO_FASTTEXT_NOTE];
  return [{ title: 'The default model, one against one', rows, notes, targets }];
}
