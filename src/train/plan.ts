import { UsageError } from '../base/errors.js';
import { can, RECIPES, type RecipeName, recipesThatCan } from '../base/shipped.js';
import { Model } from '../model/model.js';
import type { Metrics } from './metrics/scores.js';
import {
  CALLBACK,
  checkOptions,
  DEFAULT_SEED,
  numberFrom,
  OBJECT,
  type OptionRules,
  oneOf,
  SEED,
} from './option-rules.js';
import type { ProgressOptions } from './progress.js';
import type { DefaultOptions } from './recipes/default/index.js';
import type { SentiklueOptions } from './recipes/sentiklue/index.js';
import type { SentistormOptions } from './recipes/sentistorm/index.js';
import type { FeatureTrainer, RecipeTrainer } from './recipes/trainer.js';

/** How the examples that adaptation held out are scored by the base model and by the new one. */
export interface HoldOutReport {
  rows: number;
  before: Metrics;
  after: Metrics;
}

/** Adapts a model to the examples, instead of starting afresh, if its recipe can be adapted. */
export interface AdaptOptions {
  from?: Model;
  /** About what share of the examples is not trained on, but scored before and after. The default is 0.1. */
  holdOut?: number;
  onHoldOut?: (report: HoldOutReport) => void;
}

type Seeded<Options> = Omit<Options, 'seed'> & {
  /** The same examples, options and seed give the same model, byte for byte. The default is 1. */
  seed?: number;
};

/** The options of a recipe that learns from feature rows. */
export type FeatureOptions =
  ({ recipe: 'sentistorm' } & Seeded<SentistormOptions>) | ({ recipe: 'sentiklue' } & Seeded<SentiklueOptions>);

/** A recipe, `'default'` unless named, and its options. */
export type TrainOptions = ProgressOptions &
  (({ recipe?: 'default' | 'accurate' } & Seeded<DefaultOptions> & AdaptOptions) | FeatureOptions);

/** Checked options: the recipe's own, and the rest. */
export interface Plan<Trainer extends RecipeTrainer = RecipeTrainer> extends AdaptOptions, ProgressOptions {
  recipe: RecipeName;
  trainer: Trainer;
  options: { seed: number; [name: string]: unknown };
}

const TRAINERS: Record<RecipeName, () => Promise<RecipeTrainer>> = {
  default: () => import('./recipes/default/index.js'),
  accurate: () => import('./recipes/accurate/index.js'),
  sentistorm: () => import('./recipes/sentistorm/index.js'),
  sentiklue: () => import('./recipes/sentiklue/index.js'),
};

const COMMON_RULES: OptionRules = {
  recipe: oneOf(RECIPES),
  seed: SEED,
  from: { expected: 'a loaded model', accepts: (value) => value instanceof Model },
  holdOut: numberFrom(0, 0.5),
  onHoldOut: CALLBACK,
};

function pick(options: object, keep: (name: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => keep(name)));
}

function checkAdaptation({ from, holdOut, recipe }: AdaptOptions & { recipe?: RecipeName }): void {
  if (!from && holdOut !== undefined) throw new UsageError('the option "holdOut" needs the option "from"');
  const own = from?.info.recipe;
  if (own && !can(own, 'adapt')) {
    const able = recipesThatCan('adapt').join(' or ');
    throw new UsageError(
      `only a model of the ${able} recipe can be adapted, and this one is ${own}: train that recipe afresh`,
    );
  }
  if (own && recipe && recipe !== own) {
    throw new UsageError(`an adapted model keeps the ${own} recipe, so "from" cannot go with the recipe ${recipe}`);
  }
}

/** Checks every option before any work is done. `toolRules` are for the caller's own, which the plan leaves out. */
export async function makePlan(
  options: object,
  toolRules: OptionRules = {},
  fallback: RecipeName = 'default',
): Promise<Plan> {
  const isCommon = (name: string): boolean => Object.hasOwn(COMMON_RULES, name);
  const common: AdaptOptions & { recipe?: RecipeName; seed?: number } = checkOptions(
    OBJECT.accepts(options) ? pick(options, isCommon) : options,
    COMMON_RULES,
    'training',
  );
  checkAdaptation(common);
  const { recipe = common.from?.info.recipe ?? fallback, seed = DEFAULT_SEED, ...adaptation } = common;
  const trainer = await TRAINERS[recipe]();
  const all = checkOptions(options, { ...trainer.OPTION_RULES, ...COMMON_RULES, ...toolRules }, `the ${recipe} recipe`);
  const own = pick(all, (name) => !isCommon(name) && !Object.hasOwn(toolRules, name));
  return { ...adaptation, recipe, trainer, options: { ...own, seed } };
}

/** The plan of a tool that needs feature rows. Without a recipe it takes sentiklue, the quicker to train. */
export async function makeFeaturePlan(
  options: object,
  toolRules: OptionRules,
  tool: string,
): Promise<Plan<FeatureTrainer>> {
  const plan = await makePlan(options, toolRules, 'sentiklue');
  if (can(plan.recipe, 'featureRows')) return plan as Plan<FeatureTrainer>;
  const able = recipesThatCan('featureRows').join(' or ');
  throw new UsageError(`${tool} needs the recipe ${able}: the ${plan.recipe} recipe has no feature rows`);
}
