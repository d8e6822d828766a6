import { DataError } from '../base/errors.js';
import { type Example, LABELS, type Label } from '../base/labels.js';
import { createModel } from '../model/load.js';
import type { Model, ModelInfo } from '../model/model.js';
import type { Source } from '../model/provenance.js';
import { scoreModel } from './evaluate.js';
import { checkExamples, scorableExamples } from './examples.js';
import { assignFolds } from './folds.js';
import { labelsOf } from './learners/classes.js';
import { METRICS } from './metrics.js';
import { type HoldOutReport, makePlan, type Plan, type TrainOptions } from './plan.js';

const DEFAULT_HOLD_OUT = 0.1;

function classesOf(examples: readonly Example[]): Label[] {
  return LABELS.filter((label) => examples.some((example) => example.label === label));
}

/** The classes that the model will know. */
export function checkClasses(examples: readonly Example[], base?: Model): Label[] {
  const labels = classesOf(examples);
  if (labels.length === 0) throw new DataError('every example is blank, so there is nothing to learn from');
  if (labels.length === 1) {
    throw new DataError(`every example that is not blank is ${labels[0]}: training needs at least two classes`);
  }
  const unknown = labels.find((label) => base && !base.info.labels.includes(label));
  if (unknown) throw new DataError(`some examples are ${unknown}, a class that the model to adapt does not have`);
  return base?.info.labels ?? labels;
}

function distinct(sources: Source[]): Source[] {
  return [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
}

/** Lays the base model's word list, if it has one, over the new model. */
function withLexiconOf(base: Model | undefined, model: Model): Model {
  if (!base?.file.has('overlay')) return model;
  const overlay = base.file.section('overlay');
  const scores = overlay.array('scores', Float64Array);
  return model.withLexicon(new Map(overlay.strings('entries').map((entry, index) => [entry, scores[index]])));
}

/** Trains on all of the checked `examples`. */
export async function fitModel(examples: readonly Example[], { recipe, trainer, options, from }: Plan): Promise<Model> {
  const scorable = scorableExamples(examples, trainer.LEARNS_PHRASES);
  const labels = checkClasses(scorable, from);
  const trained = await trainer.trainScorer(scorable, from ? { ...options, from } : options);
  const sources = [
    ...distinct([...(from?.info.provenance.sources ?? []), ...trained.sources]),
    { name: 'training examples', rows: examples.length },
  ];
  const provenance = { sources, seed: options.seed, settings: trained.settings };
  return withLexiconOf(from, await createModel({ recipe, labels, provenance }, trained.scorer));
}

function withScores({ provenance, ...info }: ModelInfo, { before, after }: HoldOutReport): ModelInfo {
  const scores = METRICS.flatMap((name) => [
    [`held-out ${name} before`, before[name]],
    [`held-out ${name} after`, after[name]],
  ]);
  return { ...info, provenance: { ...provenance, scores: Object.fromEntries(scores) } };
}

async function adapt(examples: readonly Example[], base: Model, plan: Plan): Promise<Model> {
  const { holdOut = DEFAULT_HOLD_OUT, onHoldOut } = plan;
  if (holdOut * examples.length < 1) return fitModel(examples, plan);
  const foldCount = Math.round(1 / holdOut);
  const texts = examples.map(({ text }) => text);
  const folds = assignFolds(labelsOf(examples), texts, foldCount, plan.options.seed);
  const heldOut = examples.filter((_, row) => folds[row] === foldCount - 1);
  const kept = examples.filter((_, row) => folds[row] !== foldCount - 1);
  if (heldOut.length === 0 || classesOf(kept).length < classesOf(examples).length) return fitModel(examples, plan);

  const model = await fitModel(kept, plan);
  const report = { rows: heldOut.length, before: scoreModel(base, heldOut), after: scoreModel(model, heldOut) };
  onHoldOut?.(report);
  return withLexiconOf(base, await createModel(withScores(model.info, report), model.file.section('scorer').parts));
}

/**
 * Trains a model on labelled messages or phrases, or with `from` adapts one to them.
 * Blank texts are skipped, and a long text is learned as segments that share its label.
 * @throws DataError, naming the example, if one is malformed, or if they have fewer than two classes.
 * @throws UsageError if an option is unknown or out of its range.
 * @example const model = await train([{ text: 'so good', label: 'positive' }, ...more], { recipe: 'sentiklue' });
 */
export async function train(examples: Iterable<Example>, options: TrainOptions = {}): Promise<Model> {
  const plan = await makePlan(options);
  const list = checkExamples(examples);
  return plan.from ? adapt(list, plan.from, plan) : fitModel(list, plan);
}
