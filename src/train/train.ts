/** Takes checked examples through a recipe's trainer to a model. */
import { DataError } from '../base/errors.js';
import type { Example, Label } from '../base/labels.js';
import { createModel } from '../model/load.js';
import type { Model, ModelInfo } from '../model/model.js';
import { areEnglish } from '../text/language/english.js';
import { checkExamples, classesOf, isPhrase, requireTwoClasses, scorableExamples } from './examples.js';
import { foldsOf, type Split } from './folds.js';
import { scoreModel } from './metrics/evaluate.js';
import { METRICS } from './metrics/scores.js';
import { CALLBACK } from './option-rules.js';
import { type HoldOutReport, makePlan, type Plan, type TrainOptions } from './plan.js';

/** The classes that the model will know. */
export function checkClasses(examples: readonly Example[], base?: Model): Label[] {
  if (examples.length === 0) throw new DataError('every example is blank, so there is nothing to learn from');
  requireTwoClasses(examples, 'example');
  const labels = classesOf(examples);
  if (base) {
    const unknown = labels.find((label) => !base.info.labels.includes(label));
    if (unknown) throw new DataError(`some examples are ${unknown}, a class that the model to adapt does not have`);
    return base.info.labels;
  }
  // Each kind has a classifier of its own, which would give its one class to everything.
  requireTwoClasses(examples.filter(isPhrase), 'phrase');
  requireTwoClasses(
    examples.filter((example) => !isPhrase(example)),
    'message',
  );
  return labels;
}

/** Trains on all of the checked `examples`. An adapted model keeps its base's word list. */
export async function fitModel(examples: readonly Example[], plan: Plan): Promise<Model> {
  const { recipe, trainer, options, from, onProgress } = plan;
  const scorable = scorableExamples(examples, trainer.LEARNS_PHRASES);
  const labels = checkClasses(scorable, from);
  const trained = await trainer.trainScorer(scorable, { ...options, from, onProgress });
  const drawnOn = [...(from?.info.provenance.sources ?? []), ...trained.sources];
  const distinct = new Map(drawnOn.map((source) => [JSON.stringify(source), source]));
  const sources = [...distinct.values(), { name: 'training examples', rows: examples.length }];
  const provenance = { sources, seed: options.seed, settings: trained.settings };
  // A model with no neutral class has nothing to say of a text that it sets aside.
  const englishOnly =
    (from?.info.englishOnly ?? labels.includes('neutral')) && areEnglish(examples.map(({ text }) => text));
  return createModel({ recipe, labels, englishOnly, provenance }, trained.scorer, from?.file.parts.overlay);
}

const DEFAULT_HOLD_OUT = 0.1;

/** Undefined if the examples are too few to spare any, or a class would be lost. */
function holdOut(examples: readonly Example[], share: number, seed: number): Split | undefined {
  if (share * examples.length < 1) return undefined;
  const foldCount = Math.round(1 / share);
  const folds = foldsOf(examples, foldCount, seed);
  const heldOut = examples.filter((_, row) => folds[row] === foldCount - 1);
  const training = examples.filter((_, row) => folds[row] !== foldCount - 1);
  const keepsClasses = classesOf(training).length === classesOf(examples).length;
  return heldOut.length > 0 && keepsClasses ? { training, heldOut } : undefined;
}

function withScores({ provenance, ...info }: ModelInfo, { before, after }: HoldOutReport): ModelInfo {
  const scores = METRICS.flatMap((name) => [
    [`held-out ${name} before`, before[name]],
    [`held-out ${name} after`, after[name]],
  ]);
  return { ...info, provenance: { ...provenance, scores: Object.fromEntries(scores) } };
}

/** Adapts a model, and scores it before and after on examples that it holds out. */
async function adapt(examples: readonly Example[], base: Model, plan: Plan): Promise<Model> {
  const split = holdOut(examples, plan.holdOut ?? DEFAULT_HOLD_OUT, plan.options.seed);
  if (!split) return fitModel(examples, plan);
  const { training, heldOut } = split;
  const model = await fitModel(training, plan);
  const report = { rows: heldOut.length, before: scoreModel(base, heldOut), after: scoreModel(model, heldOut) };
  plan.onHoldOut?.(report);
  return createModel(withScores(model.info, report), model.file.section('scorer').parts, base.file.parts.overlay);
}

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
