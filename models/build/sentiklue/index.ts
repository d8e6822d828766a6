/** The shipped SentiKLUE: the paper's recipe on SemEval 2013, with lexica that we may ship. */
import { LABELS } from '../../../src/base/labels.js';
import { createModel } from '../../../src/model/load.js';
import { scoreModel } from '../../../src/train/evaluate.js';
import { trainWith } from '../../../src/train/sentiklue/index.js';
import { TEST_SETS, type TestSet, testSet, trainingSet } from './corpora.js';
import { shippedLists } from './lists.js';

const SEED = 1;
const TASKS = ['message', 'phrase'] as const;

export async function build(): Promise<Uint8Array> {
  const sets = TASKS.map(trainingSet);
  const { scorer, sources, settings } = await trainWith(sets.flat(), { seed: SEED }, { lists: await shippedLists() });
  const corpora = TASKS.map((task, index) => ({
    name: `SemEval 2013 train and dev, ${task}s (Nakov et al. 2013)`,
    licence: 'CC BY 3.0',
    rows: sets[index].length,
  }));
  const provenance = { sources: [...corpora, ...sources], seed: SEED, settings };
  const info = { recipe: 'sentiklue' as const, labels: [...LABELS], provenance };

  const model = await createModel(info, scorer);
  const scores: Record<string, number> = {};
  for (const task of TASKS) {
    for (const [name, path] of Object.entries(TEST_SETS)) {
      const { fPosNeg } = scoreModel(model, testSet(task, name as TestSet));
      scores[`${task}s/${path} fPosNeg`] = Number(fPosNeg.toFixed(4));
    }
  }
  return (await createModel({ ...info, provenance: { ...provenance, scores } }, scorer)).toBytes();
}
