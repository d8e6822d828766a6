import assert from 'node:assert/strict';
import { evaluate, type TrainOptions, train } from '../../../src/train/index.js';
import { corpus } from '../../train/corpus.js';
import { messageWithNewWord } from '../texts.js';
import { cpuSeconds, peakMegabytes } from './usage.js';

const ROWS = 1e6;
const RUNS: TrainOptions[] = [{ recipe: 'default' }, { recipe: 'sentiklue' }, { recipe: 'sentistorm', learner: 'sgd' }];

export async function millionRows(): Promise<void> {
  const examples = corpus(ROWS, { noise: 0.2 }).map(({ text, label }, row) => ({
    text: `${text} ${messageWithNewWord(row)}`,
    label,
  }));
  await assert.rejects(train(examples, { recipe: 'sentistorm' }), /at most 50000 rows.*choose the learner/);
  console.log('sentistorm with its own learner: refused, with the learners to choose instead');
  for (const options of RUNS) {
    const start = cpuSeconds();
    const { accuracy } = evaluate(await train(examples, options), corpus(1000, { seed: 2 }));
    const seconds = Math.round(cpuSeconds() - start);
    console.log(`${JSON.stringify(options)}: accuracy ${accuracy}, ${seconds} s, peak ${peakMegabytes()} MB`);
    assert.ok(accuracy > 0.9);
  }
}
