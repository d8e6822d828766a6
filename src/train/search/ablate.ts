import type { Example } from '../../base/labels.js';
import { checkExamples, isPhrase } from '../examples.js';
import { FOLD_RULES, type FoldOptions } from '../folds.js';
import { scoreModel } from '../metrics/evaluate.js';
import { DEFAULT_METRIC, METRICS, type MetricName, type Metrics, metricsOf } from '../metrics/scores.js';
import { checkNames, listOf, OBJECT, type OptionRules, oneOf, TEXT } from '../option-rules.js';
import { type FeatureOptions, makeFeaturePlan, type Plan } from '../plan.js';
import { startStage } from '../progress.js';
import type { FeatureTrainer } from '../recipes/trainer.js';
import { fitModel } from '../train.js';
import { DEFAULT_FOLDS, runFolds } from './cross-validate.js';

export type AblateOptions = Partial<FeatureOptions> &
  FoldOptions & {
    /** Examples to score on, or several sets of them by name. Without any, scores come from cross-validation. */
    test?: Example[] | Record<string, Example[]>;
    /** The groups to leave out, one at a time. By default: every group of the recipe's features, and `class-weights`. */
    groups?: string[];
    /** More rows by name, each with the options that it changes. */
    variants?: Record<string, Partial<FeatureOptions>>;
    /** The score whose change is reported. The default is `fPosNeg`. */
    metric?: MetricName;
  };

export interface AblationRow {
  /** `all`, the group that was left out, or the variant. */
  name: string;
  /** By the set's name, which is `test` or `cross-validation` if it was given none. */
  scores: Record<string, Metrics>;
  /** The metric here minus the metric with all features. */
  change: Record<string, number>;
}

/** The first row is the one with all features. */
export interface Ablation {
  metric: MetricName;
  rows: AblationRow[];
}

const CLASS_WEIGHTS = 'class-weights';

const RULES: OptionRules = {
  ...FOLD_RULES,
  test: {
    expected: 'a list of examples, or such lists by name',
    accepts: (value) => typeof value === 'object' && !!value,
  },
  groups: listOf(TEXT),
  variants: {
    expected: 'an object of options for each name',
    accepts: (value) => OBJECT.accepts(value) && Object.values(value as object).every(OBJECT.accepts),
  },
  metric: oneOf(METRICS),
};

function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

/** A row's name, and the options that it changes. */
type Variant = [name: string, changes: Partial<FeatureOptions>];

async function variantsOf(
  { trainer, options }: Plan<FeatureTrainer>,
  { groups, variants = {} }: AblateOptions,
  forPhrases: boolean,
): Promise<Variant[]> {
  const absent = (options.without ?? []) as string[];
  const known = [...(await trainer.featureGroups(options, forPhrases)), CLASS_WEIGHTS].filter(
    (name) => !absent.includes(name),
  );
  checkNames(groups ?? [], known, 'groups');
  const removals = (groups ?? known).map(
    (name): Variant => [name, name === CLASS_WEIGHTS ? { classWeights: 'none' } : { without: [...absent, name] }],
  );
  return [['all', {}], ...removals, ...Object.entries(variants)];
}

function testSetsOf(test: NonNullable<AblateOptions['test']>): Record<string, Example[]> {
  return mapValues(Array.isArray(test) ? { test } : test, (set, name) => checkExamples(set, `${name} examples`));
}

/**
 * Trains a model without each group of features in turn, and reports what its absence costs. `calibration` is
 * `'temperature'` unless it is given, since balanced calibration would put back what the class weights do.
 */
export async function ablate(examples: Iterable<Example>, options: AblateOptions = {}): Promise<Ablation> {
  const base = await makeFeaturePlan(options, RULES, 'ablation');
  const list = checkExamples(examples);
  const { folds = DEFAULT_FOLDS, metric = DEFAULT_METRIC, onProgress } = options;
  const tests = options.test && testSetsOf(options.test);
  const variants = await variantsOf(base, options, list.some(isPhrase));
  const shared = { recipe: base.recipe, calibration: 'temperature', ...base.options };
  const plans = await Promise.all(
    variants.map(([, changes]) => makeFeaturePlan({ ...shared, ...changes }, {}, 'ablation')),
  );
  const step = startStage('ablation', plans.length * (tests ? 1 : folds), onProgress);

  const scoresOf = async (plan: Plan): Promise<Record<string, Metrics>> => {
    if (!tests) return { 'cross-validation': metricsOf((await runFolds(list, plan, folds, step)).confusion) };
    const model = await fitModel(list, plan);
    step();
    return mapValues(tests, (set) => scoreModel(model, set));
  };
  const rows: AblationRow[] = [];
  for (const [index, [name]] of variants.entries()) {
    const scores = await scoresOf(plans[index]);
    const all = rows[0]?.scores ?? scores;
    rows.push({ name, scores, change: mapValues(scores, (metrics, set) => metrics[metric] - all[set][metric]) });
  }
  return { metric, rows };
}
