import { UsageError } from '../../base/errors.js';
import { LABELS, type Label } from '../../base/labels.js';
import { classSizes } from '../examples.js';
import { DEFAULT_SEED, FLAG, numberFrom, OBJECT, type OptionRules, oneOf, type Rule } from '../option-rules.js';

export const LEARNERS = ['maxent', 'sgd', 'linear-svm', 'rbf-svm'] as const;
export type Learner = (typeof LEARNERS)[number];

/** `'balanced'` weighs each class by the size of the largest over its own. A class that is not listed weighs 1. */
export type ClassWeights = 'balanced' | 'none' | Partial<Record<Label, number>>;

/** How a classifier is learned from feature rows. Each recipe has its own defaults, those of its paper. */
export interface LearnerOptions {
  learner?: Learner;
  /** The penalty on the weights of a linear learner. `'l1'` sets most of them to zero. */
  penalty?: 'l1' | 'l2';
  /** C, the cost of a training error: a larger one fits the data more closely. */
  cost?: number;
  /** The RBF kernel is exp(-gamma |x - y|²). */
  gamma?: number;
  classWeights?: ClassWeights;
  /** Whether each dense feature is scaled to mean 0 and variance 1. */
  standardize?: boolean;
  /**
   * `'balanced'`, the default, calibrates the probabilities for equally frequent classes. `'temperature'` only sharpens
   * or softens the learner's scores, so that the label is the learner's own decision, as in the papers.
   */
  calibration?: 'balanced' | 'temperature';
  /** The same data and seed give the same model, byte for byte. The default is 1. */
  seed?: number;
}

export const COST: Rule = numberFrom(1e-6, 1e6);
export const GAMMA: Rule = numberFrom(1e-9, 1e3);
const WEIGHT = numberFrom(0.001, 1000);

const CLASS_WEIGHTS: Rule = {
  expected: `balanced, none, or an object that gives some of ${LABELS.join(', ')} ${WEIGHT.expected}`,
  accepts: (value) =>
    OBJECT.accepts(value)
      ? Object.entries(value as object).every(([name, weight]) => oneOf(LABELS).accepts(name) && WEIGHT.accepts(weight))
      : value === 'balanced' || value === 'none',
};

export const LEARNER_RULES: OptionRules = {
  learner: oneOf(LEARNERS),
  penalty: oneOf(['l1', 'l2']),
  cost: COST,
  gamma: GAMMA,
  classWeights: CLASS_WEIGHTS,
  standardize: FLAG,
  calibration: oneOf(['balanced', 'temperature']),
};

export type LearnerSettings = Required<LearnerOptions>;

const DEFAULT_COSTS: Record<Learner, number> = { maxent: 0.3, sgd: 0.05, 'linear-svm': 0.03, 'rbf-svm': 32 };
const DEFAULT_GAMMA = 2 ** -10;

/** Whoever sets one of these and names no learner has another one in mind than the recipe's. */
function refuseForeignOption(options: LearnerOptions, learner: Learner): void {
  const [foreign, takers] =
    learner === 'rbf-svm' ? (['penalty', 'a linear one'] as const) : (['gamma', 'rbf-svm'] as const);
  if (options[foreign] === undefined) return;
  throw new UsageError(
    `the recipe's learner, ${learner}, has no ${foreign}: leave it out, or set the learner to ${takers}`,
  );
}

/** The user's choices over a recipe's defaults. Its cost and penalty suit only its own learner, so no other gets them. */
export function learnerSettings(options: LearnerOptions, defaults: LearnerOptions = {}): LearnerSettings {
  const learner = options.learner ?? defaults.learner ?? 'maxent';
  if (!options.learner) refuseForeignOption(options, learner);
  const tuned = learner === (defaults.learner ?? 'maxent') ? defaults : {};
  return {
    learner,
    penalty: options.penalty ?? tuned.penalty ?? 'l2',
    cost: options.cost ?? tuned.cost ?? DEFAULT_COSTS[learner],
    gamma: options.gamma ?? tuned.gamma ?? DEFAULT_GAMMA,
    classWeights: options.classWeights ?? defaults.classWeights ?? 'balanced',
    standardize: options.standardize ?? defaults.standardize ?? false,
    calibration: options.calibration ?? defaults.calibration ?? 'balanced',
    seed: options.seed ?? DEFAULT_SEED,
  };
}

/** The settings as a model's provenance records them. */
export function describeSettings(settings: LearnerSettings): Record<string, string | number | boolean> {
  const { learner, penalty, cost, gamma, classWeights: weights, standardize, calibration } = settings;
  const classWeights =
    typeof weights === 'string' ? weights : LABELS.map((label) => `${label}=${weights[label] ?? 1}`).join(',');
  return {
    learner,
    cost,
    ...(learner === 'rbf-svm' ? { gamma } : { penalty }),
    classWeights,
    standardize,
    calibration,
  };
}

export function resolveWeights(classWeights: ClassWeights, labels: Uint8Array): number[] {
  if (classWeights !== 'balanced')
    return LABELS.map((label) => (classWeights === 'none' ? 1 : (classWeights[label] ?? 1)));
  const sizes = classSizes(labels);
  return sizes.map((size) => (size > 0 ? Math.max(...sizes) / size : 1));
}
