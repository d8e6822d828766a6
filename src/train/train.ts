import type { Example } from '../base/labels.js';
import type { Model } from '../model/model.js';
import { adapt } from './adapt.js';
import { checkExamples } from './examples.js';
import { fitModel } from './fit-model.js';
import { CALLBACK } from './option-rules.js';
import { makePlan, type TrainOptions } from './plan.js';

/**
 * Trains a model on labelled messages or phrases, or with `from` adapts one to them.
 * Blank texts are skipped, and a long text is learned as segments that share its label.
 * @throws DataError, naming the example, if one is malformed, or if they have fewer than two classes.
 * @throws UsageError if an option is unknown or out of its range.
 * @example const model = await train([{ text: 'so good', label: 'positive' }, ...more], { recipe: 'sentiklue' });
 */
export async function train(examples: Iterable<Example>, options: TrainOptions = {}): Promise<Model> {
  const plan = { ...(await makePlan(options, { onProgress: CALLBACK })), onProgress: options.onProgress };
  const list = checkExamples(examples);
  return plan.from ? adapt(list, plan.from, plan) : fitModel(list, plan);
}
