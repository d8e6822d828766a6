/** The shipped SentiKLUE: the paper's recipe on SemEval 2013, with lexica that we may ship. */

import { LABELS } from '../../../src/base/labels.js';
import type { Model } from '../../../src/model/model.js';
import { scoreModel } from '../../../src/train/metrics/evaluate.js';
import { trainScorer } from '../../../src/train/recipes/sentiklue/index.js';
import { rounded, scoredFile } from '../scored.js';
import { TEST_SETS, type TestSet, testSet, trainingSet } from './corpora.js';
import { shippedLists } from './lists.js';

const SEED = 1;
const TASKS = ['message', 'phrase'] as const;

function testScores(model: Model): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const task of TASKS) {
    for (const [name, path] of Object.entries(TEST_SETS)) {
      scores[`${task}s/${path} fPosNeg`] = rounded(scoreModel(model, testSet(task, name as TestSet)).fPosNeg);
    }
  }
  return scores;
}

export async function build(): Promise<Uint8Array> {
  const sets = TASKS.map(trainingSet);
  const { scorer, sources, settings } = await trainScorer(
    sets.flat(),
    { seed: SEED, keepRareWords: true },
    { lists: await shippedLists() },
  );
  const corpora = TASKS.map((task, index) => ({
    name: `SemEval 2013 train and dev, ${task}s (Nakov et al. 2013)`,
    licence: 'CC BY 3.0',
    rows: sets[index].length,
  }));
  const provenance = { sources: [...corpora, ...sources], seed: SEED, settings };
  return scoredFile({ recipe: 'sentiklue', labels: [...LABELS], provenance }, scorer, testScores);
}
