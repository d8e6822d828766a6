import type { Example } from '../../base/labels.js';
import { compileNetwork } from '../../core/network.js';
import { type DefaultModel, DefaultScorer } from '../../recipes/default/index.js';
import type { Schedule } from './fit.js';
import { ABSENT, aimsOfSource, encodePhrase, type LabelledLesson } from './lessons.js';

/** Phrases share the messages' word vectors, and leave them as they are. */
export const PHRASE_SCHEDULE: Schedule = {
  epochs: 6,
  batchSize: 16,
  weightRate: 0.002,
  vectorRate: 0,
  ngramRate: 0.15,
};

/** Each phrase after the row for its message's score under `model`. */
export async function phraseLessons(model: DefaultModel, phrases: readonly Example[]): Promise<LabelledLesson[]> {
  const scorer = new DefaultScorer(await compileNetwork(), model);
  const aimOf = aimsOfSource(phrases);
  return phrases.flatMap((phrase) => {
    const rows = encodePhrase(scorer, phrase);
    if (!rows) return [];
    // Marked phrases are seldom neutral, and the probabilities are left to say so.
    const { text, label } = phrase;
    const aim = aimOf(label);
    const offsets = aim.offsets.map((offset) => (offset === ABSENT ? ABSENT : 0));
    return [{ text, label, rows, aim: { ...aim, offsets } }];
  });
}
