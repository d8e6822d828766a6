/** One message at a time, from text to label: our models and the peers. */
import { openClassifiers, PEER_CLASSIFIERS } from '../classifiers.js';
import { FASTTEXT, FASTTEXT_NOTE, FastText, NO_FASTTEXT_NOTE } from '../fasttext.js';
import { macroRecall, RECALL, recallOf } from '../recall.js';
import type { Context, Row, Table } from '../suite.js';
import { fastest, latencies, race } from '../timing.js';

const LATENCY_SHARE = 1 / 8;

export async function run({ texts, scored, scratch }: Context): Promise<Table[]> {
  const classifiers = await openClassifiers();
  const singles = texts.slice(0, Math.ceil(texts.length * LATENCY_SHARE));
  const stream = texts.slice(singles.length);
  const rates = race(classifiers, stream);
  // Before fastText's texts are tokenized, which makes V8 compile the scanner again.
  const delays = classifiers.map((classifier) => latencies(classifier, singles));
  const fastText = FastText.open(scratch);
  if (fastText) rates[FASTTEXT] = await fastText.rate(stream);

  const rows: Row[] = classifiers.map(({ name, run: classify }, index) => ({
    classifier: name,
    'messages/s': rates[name],
    [RECALL]: scored && recallOf(scored.examples, classify),
    'p50 µs': delays[index].p50,
    'p99 µs': delays[index].p99,
  }));
  if (fastText) {
    const recall = scored && macroRecall(scored.examples, fastText.predict(scored.examples.map(({ text }) => text)));
    rows.push({ classifier: FASTTEXT, 'messages/s': rates[FASTTEXT], [RECALL]: recall });
  }
  const notes = [fastText ? FASTTEXT_NOTE : NO_FASTTEXT_NOTE];
  if (scored) notes.unshift(`Macro recall is on ${scored.name}.`);
  const fastestPeer = fastest(rates, [...PEER_CLASSIFIERS, FASTTEXT]);
  const targets = [
    { name: 'default / the fastest peer', value: rates.default / fastestPeer, least: 2, aim: 4 },
    { name: 'sentiklue / sentiment', value: rates.sentiklue / rates.sentiment, least: 0.7, aim: 1 },
  ];
  return [{ title: 'Classifying, one thread', rows, notes, targets }];
}
