import type { Example } from '../../base/labels.js';
import { Random } from '../../base/random.js';
import type { RecipeName } from '../../base/shipped.js';
import { MOST_WORKERS } from '../../base/workers.js';
import type { Threads } from '../../threads/threads.js';
import { checkExamples, classSizes, isPhrase, labelsOf, scorableExamples } from '../examples.js';
import { FOLD_RULES, type FoldOptions, scoredExamples, splits } from '../folds.js';
import { COST, GAMMA, type Learner, type LearnerSettings } from '../learners/options.js';
import { scorePredictions } from '../metrics/evaluate.js';
import { DEFAULT_METRIC, METRICS, type MetricName } from '../metrics/scores.js';
import { FLAG, integerFrom, listOf, type OptionRules, oneOf, type Rule } from '../option-rules.js';
import { type FeatureOptions, makeFeaturePlan, type Plan } from '../plan.js';
import { startStage } from '../progress.js';
import type { FeatureTrainer } from '../recipes/trainer.js';
import { checkClasses } from '../train.js';
import type { Trial, TrialTasks } from '../worker.js';
import { type Candidate, candidatesOf, coarseGrid, fineGrid } from './grid.js';

export type TuneOptions = Partial<FeatureOptions> &
  FoldOptions & {
    /** The score to maximise. The default is `fPosNeg`. */
    metric?: MetricName;
    /** Search on about this many of the examples, drawn from each class in proportion. */
    subsample?: number;
    /** The number of threads: by default one for each core, up to 8. The result does not depend on it. */
    workers?: number;
    /** The coarse grid. By default, every other power of two over a wide range. */
    costs?: number[];
    gammas?: number[];
    /** Whether a finer grid is then searched around the best point. The default is true. */
    fine?: boolean;
  };

/** A point of the grid and its cross-validated score. */
export interface TuningPoint extends Candidate {
  stage: 'coarse' | 'fine';
  score: number;
}

export interface Tuning {
  recipe: RecipeName;
  learner: Learner;
  metric: MetricName;
  /** How many rows each point was scored on. */
  rows: number;
  /** Of equally good points, the first. Pass its `cost` and `gamma` to `train`. */
  best: TuningPoint;
  points: TuningPoint[];
}

const DEFAULT_FOLDS = 5;
/** Each thread may fill LIBSVM's cache of 600 MB. */
const MOST_DEFAULT_THREADS = 8;

function axisOf(value: Rule): Rule {
  const list = listOf(value);
  return {
    expected: `${list.expected}, and not empty`,
    accepts: (axis) => list.accepts(axis) && (axis as []).length > 0,
  };
}

const RULES: OptionRules = {
  ...FOLD_RULES,
  metric: oneOf(METRICS),
  subsample: integerFrom(2, Number.MAX_SAFE_INTEGER),
  workers: integerFrom(1, MOST_WORKERS),
  costs: axisOf(COST),
  gammas: axisOf(GAMMA),
  fine: FLAG,
};

/** Drops scored examples at random until about `size` are left. */
function subsampleOf(examples: readonly Example[], size: number, seed: number): readonly Example[] {
  const scored = new Random(seed).shuffle([...scoredExamples(examples)]);
  if (size >= scored.length) return examples;
  const labels = labelsOf(scored);
  const room = classSizes(labels).map((count) => Math.ceil((count * size) / scored.length));
  const context = scored.some(isPhrase) ? examples.filter((example) => !isPhrase(example)) : [];
  return [...context, ...scored.filter((_, row) => room[labels[row]]-- > 0)];
}

/** A fold's features, which are extracted once and serve every point of the grid. */
interface Fold {
  trial: Omit<Trial, 'settings'>;
  gold: Uint8Array;
}

async function extractFolds(
  examples: readonly Example[],
  { trainer, options }: Plan<FeatureTrainer>,
  count: number,
): Promise<Fold[]> {
  const folds: Fold[] = [];
  for (const split of splits(examples, count, options.seed)) {
    const training = scorableExamples(split.training, trainer.LEARNS_PHRASES);
    const forPhrases = training.some(isPhrase);
    const heldOut = scorableExamples(split.heldOut, forPhrases).filter((example) => isPhrase(example) === forPhrases);
    checkClasses(training);
    const { rows, extract } = await trainer.fitFeatures(training, options);
    const trial = { rows, labels: labelsOf(scoredExamples(training)), heldOut: extract(heldOut) };
    folds.push({ trial, gold: labelsOf(heldOut) });
  }
  return folds;
}

function bestOf(points: TuningPoint[]): TuningPoint {
  return points.reduce((best, point) => (point.score > best.score ? point : best));
}

/** Predicts every fold at one point of the grid, on the pool's threads. */
async function predictFolds(
  folds: Fold[],
  settings: LearnerSettings,
  pool: Threads<TrialTasks>,
  step: () => void,
): Promise<Float64Array> {
  const predictions = await Promise.all(
    folds.map(({ trial }) => pool.run('trial', { ...trial, settings }).finally(step)),
  );
  return Float64Array.from(predictions.flatMap((probabilities) => [...probabilities]));
}

/**
 * Searches a coarse grid of `cost`, and of `gamma` for the RBF learner, then a finer one around its best point.
 * Points are scored by stratified cross-validation, 5-fold by default, on worker threads.
 */
export async function tune(examples: Iterable<Example>, options: TuneOptions = {}): Promise<Tuning> {
  const plan = await makeFeaturePlan(options, RULES, 'a grid search');
  const { metric = DEFAULT_METRIC, subsample = Number.POSITIVE_INFINITY, fine = true, cost, gamma } = options;
  const list = checkExamples(examples);
  // A recipe may choose its learner by the number of examples, and the best cost is for training on all of them.
  const settings = plan.trainer.learnerOf(scorableExamples(list, plan.trainer.LEARNS_PHRASES), plan.options);
  // A single cost or gamma holds that axis still.
  const { costs = cost ? [cost] : undefined, gammas = gamma ? [gamma] : undefined } = options;
  const grid = coarseGrid(settings.learner, { costs, gammas });
  const folds = await extractFolds(
    subsampleOf(list, subsample, plan.options.seed),
    plan,
    options.folds ?? DEFAULT_FOLDS,
  );

  const { Threads, workersUpTo } = await import('../../threads/threads.js');
  const { workers = workersUpTo(MOST_DEFAULT_THREADS) } = options;
  const pool = await Threads.start<TrialTasks>({ entry: 'train-worker.js', workers, oneTaskEach: true });
  const gold = Uint8Array.from(folds.flatMap((fold) => [...fold.gold]));
  const points: TuningPoint[] = [];
  const search = async (stage: TuningPoint['stage'], candidates: Candidate[]): Promise<void> => {
    // No candidate is run twice.
    const known = candidates.map((each) =>
      points.find((point) => point.cost === each.cost && point.gamma === each.gamma),
    );
    const step = startStage(stage, folds.length * known.filter((point) => !point).length, options.onProgress);
    const scoreOf = async (candidate: Candidate): Promise<number> =>
      scorePredictions(gold, await predictFolds(folds, { ...settings, ...candidate }, pool, step))[metric];
    const scores = await Promise.all(candidates.map((each, index) => known[index]?.score ?? scoreOf(each)));
    points.push(...candidates.map((candidate, index) => ({ stage, ...candidate, score: scores[index] })));
  };
  try {
    await search('coarse', candidatesOf(grid));
    if (fine) await search('fine', candidatesOf(fineGrid(grid, bestOf(points))));
    return { recipe: plan.recipe, learner: settings.learner, metric, rows: gold.length, best: bestOf(points), points };
  } finally {
    await pool.close();
  }
}
