import { Command, Option } from 'commander';
import { RECIPES } from '../base/shipped.js';
import { example, wholeNumber, withLabelledInputOptions, withModelOptions, withQuietOption } from './options.js';
import { withAdaptationOptions, withLearnerOptions, withRecipeOptions, withScoreOptions } from './recipe-options.js';

export function evaluateCommand(): Command {
  const command = new Command('evaluate')
    .summary('score a model on labelled texts, or cross-validate a recipe')
    .description(
      'Score a model on labelled messages or phrases, or a tagger on .conll files. --folds cross-validates.',
    );
  withModelOptions(command).addOption(
    new Option('--folds <count>', 'train and score this many models; takes the training options')
      .argParser(wholeNumber(2))
      .conflicts(['model', 'exportFeatures']),
  );
  withScoreOptions(withQuietOption(withLabelledInputOptions(command)))
    .option('--report <file.html>', 'also write a page with plots and the worst mistakes')
    .option('--export-features <file>', "also write the examples' features as a LIBSVM data file");
  return example(
    withLearnerOptions(withAdaptationOptions(withRecipeOptions(command, RECIPES))),
    'sentiwasm evaluate test.csv --model tickets.swm --report evaluation.html',
    'sentiwasm evaluate train.csv --folds 10 --recipe sentiklue --json',
    'sentiwasm evaluate daily547.conll --model tagger',
  ).action(async (files, flags) => (await import('./run/evaluate.js')).evaluate(files, flags));
}
