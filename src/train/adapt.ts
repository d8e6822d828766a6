/** Adapts a model, and scores it before and after on examples that it holds out. */
import type { Example } from '../base/labels.js';
import { createModel } from '../model/load.js';
import type { Model, ModelInfo } from '../model/model.js';
import { classesOf } from './classes.js';
import { scoreModel } from './evaluate.js';
import { fitModel, withLexiconOf } from './fit-model.js';
import { foldsOf } from './folds.js';
import { METRICS } from './metrics.js';
import type { HoldOutReport, Plan } from './plan.js';
import type { Split } from './splits.js';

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

export async function adapt(examples: readonly Example[], base: Model, plan: Plan): Promise<Model> {
  const split = holdOut(examples, plan.holdOut ?? DEFAULT_HOLD_OUT, plan.options.seed);
  if (!split) return fitModel(examples, plan);
  const { training, heldOut } = split;
  const model = await fitModel(training, plan);
  const report = { rows: heldOut.length, before: scoreModel(base, heldOut), after: scoreModel(model, heldOut) };
  plan.onHoldOut?.(report);
  return withLexiconOf(base, await createModel(withScores(model.info, report), model.file.section('scorer').parts));
}
