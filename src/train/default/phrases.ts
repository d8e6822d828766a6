import type { Example } from '../../base/labels.js';
import { compileNetwork } from '../../core/network.js';
import { type DefaultModel, DefaultScorer } from '../../recipes/default/index.js';
import { aimsOfSource, encodePhrase, type Lesson } from './lessons.js';

/** Each phrase after the row for its message's score under `model`. */
export async function phraseLessons(model: DefaultModel, phrases: readonly Example[]): Promise<Lesson[]> {
  const scorer = new DefaultScorer(await compileNetwork(), model);
  const aimOf = aimsOfSource(phrases);
  return phrases.flatMap((phrase) => {
    const rows = encodePhrase(scorer, phrase);
    return rows ? [{ rows, aim: aimOf(phrase) }] : [];
  });
}
