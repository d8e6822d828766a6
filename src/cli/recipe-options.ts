/** The options that say how a model is trained. Their values are checked by the trainer, which owns the rules. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { repeated, wholeNumber } from './options.js';

export interface RecipeFlags {
  recipe?: string;
  from?: string;
  lexicon?: string[];
  [name: string]: unknown;
}

/** The flags of the recipes that learn from feature rows. */
export const FEATURE_FLAGS = [
  'learner',
  'penalty',
  'cost',
  'gamma',
  'classWeights',
  'standardize',
  'calibration',
  'shippedLexica',
  'without',
  'tf',
  'tagger',
  'minimumFrequency',
  'keepRareWords',
] as const;

/** The flags that the trainer takes under the same names. */
export const TRAINER_FLAGS = ['recipe', 'seed', 'epochs', 'holdOut', ...FEATURE_FLAGS] as const;

/** A decimal number, or a power of two such as 2^-11. */
export function realNumber(value: string): number {
  const number = value.startsWith('2^')
    ? 2 ** Number(value.slice(2) || Number.NaN)
    : Number(value.trim() || Number.NaN);
  if (Number.isFinite(number)) return number;
  throw new InvalidArgumentError('It must be a number, such as 0.5 or 2^-11.');
}

export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}

function classWeights(value: string): string | Record<string, number> {
  if (!value.includes('=')) return value;
  const pairs = commaList(value).map((pair) => pair.split('='));
  return Object.fromEntries(pairs.map(([label, weight = '']) => [label.trim(), realNumber(weight)]));
}

export function withRecipeOptions(command: Command, recipes: readonly string[]): Command {
  return command
    .optionsGroup('Training:')
    .addOption(new Option('-r, --recipe <name>', `the kind of model (default: ${recipes[0]})`).choices(recipes))
    .option('--seed <number>', 'the same data and seed give the same model (default: 1)', wholeNumber(0));
}

export function withAdaptationOptions(command: Command): Command {
  return command
    .optionsGroup('Training:')
    .option('--from <model>', 'adapt this model, such as default, instead of starting afresh')
    .option('--epochs <count>', 'passes over the examples (default and tagger recipes)', wholeNumber(1));
}

export function withLearnerOptions(command: Command): Command {
  command.optionsGroup('Training sentistorm and sentiklue:');
  if (!command.options.some((option) => option.long === '--lexicon')) {
    command.option('--lexicon <file>', 'a lexicon to add, as PATH or FORMAT:PATH (repeatable)', repeated);
  }
  return command
    .option('--no-shipped-lexica', 'use only the lexica that --lexicon names')
    .option('--learner <name>', 'maxent, sgd, linear-svm or rbf-svm')
    .option('--penalty <name>', 'l1 or l2, for a linear learner')
    .option('--cost <number>', 'C, the cost of a training error', realNumber)
    .option('--gamma <number>', "the RBF kernel's gamma, such as 2^-11", realNumber)
    .option('--class-weights <weights>', 'balanced, none, or such as positive=2,negative=4', classWeights)
    .option('--standardize', 'scale the dense features to mean 0 and variance 1')
    .option('--no-standardize', 'leave them as they are')
    .option('--calibration <kind>', "balanced, or temperature to keep the learner's own labels")
    .option('--without <groups>', 'groups of features to leave out', commaList)
    .option('--keep-rare-words', 'also keep rare spellings and long numbers, which may be private (the tagger too)')
    .option('--tf <kind>', 'sentistorm: raw, boolean or log term frequency')
    .option('--tagger <file>', 'sentistorm: a tagger of your own')
    .option('--minimum-frequency <count>', 'sentiklue: how often an n-gram must occur', wholeNumber(1));
}

/** The options of the commands that print scores. */
export function withScoreOptions(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('--json', 'print JSON, with scores from 0 to 1')
    .option('-o, --out <file>', 'write here in place of standard output');
}

/** The options that `tune` and `ablate` share. */
export function withExperimentOptions(command: Command, folds: number): Command {
  return withRecipeOptions(command, ['sentiklue', 'sentistorm'])
    .option('--folds <count>', `folds of cross-validation (default: ${folds})`, wholeNumber(2))
    .option('--metric <name>', 'accuracy, macroRecall, fPosNeg (the default), fAll or fAllPredicted');
}
