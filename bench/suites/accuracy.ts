/** Macro recall on every test set and evaluation-only set. Nothing is timed. */
import { messages } from '../../models/build/data.js';
import { openClassifiers, PEER_CLASSIFIERS } from '../classifiers.js';
import { FASTTEXT, FastText, NO_FASTTEXT_NOTE } from '../fasttext.js';
import { macroRecall, recallOf } from '../recall.js';
import type { Context, Row, Table, Target } from '../suite.js';
import { UNSEEN_TWEETS } from '../workload.js';

const TITLE = 'Macro recall, %';
const SETS = [
  ...UNSEEN_TWEETS,
  'messages/semeval2013/test-sms',
  'messages/semeval2014/test-livejournal2014',
  'messages/semeval2014/test-twitter2014sarcasm',
  'messages/goemotions/test',
].sort();

export async function run({ origin, scored, scratch }: Context): Promise<Table[]> {
  const sets = origin === 'corpus' ? SETS.map((name) => ({ name, examples: messages(name) })) : scored && [scored];
  if (!sets)
    return [{ title: TITLE, rows: [], notes: ['Left out: it needs the corpora, or --file with --label-column.'] }];
  const classifiers = await openClassifiers();
  const fastText = FastText.open(scratch);
  const rows: Row[] = [];
  const targets: Target[] = [];
  for (const { name, examples } of sets) {
    const recalls = Object.fromEntries(classifiers.map((each) => [each.name, recallOf(examples, each.run)]));
    if (fastText) recalls[FASTTEXT] = macroRecall(examples, fastText.predict(examples.map(({ text }) => text)));
    rows.push({ set: name.replace('messages/', ''), rows: examples.length.toLocaleString('en'), ...recalls });
    const value = recalls.default - Math.max(...PEER_CLASSIFIERS.map((peer) => recalls[peer]));
    if (name.startsWith('evaluation-only/'))
      targets.push({ name: `default - the best npm peer, ${name}`, value, least: 6 });
  }
  return [{ title: TITLE, rows, notes: fastText ? [] : [NO_FASTTEXT_NOTE], targets }];
}
