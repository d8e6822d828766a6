import type { Example, Label } from '../src/base/labels.js';
import { byLabel, metricsOf } from '../src/train/metrics/scores.js';

export const RECALL = 'macro recall %';

export function macroRecall(examples: readonly Example[], predicted: readonly Label[]): number {
  const confusion = byLabel(() => byLabel(() => 0));
  for (const [index, { label }] of examples.entries()) confusion[label][predicted[index]]++;
  return 100 * metricsOf(confusion).macroRecall;
}

export function recallOf(examples: readonly Example[], classify: (text: string) => Label): number {
  return macroRecall(
    examples,
    examples.map(({ text }) => classify(text)),
  );
}
