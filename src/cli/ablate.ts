import { Command, Option } from 'commander';
import { example, repeated, withLabelledInputOptions, withQuietOption } from './options.js';
import { commaList, withExperimentOptions, withLearnerOptions, withScoreOptions } from './recipe-options.js';

const DEFAULT_FOLDS = 10;

export function ablateCommand(): Command {
  const command = new Command('ablate')
    .summary('measure what each group of features is worth')
    .description('Train without each group of features in turn, and show how the score changes.');
  withExperimentOptions(command, DEFAULT_FOLDS)
    .addOption(
      new Option('--test <file>', 'score on this file, not by folds (repeatable)')
        .argParser(repeated)
        .conflicts('folds'),
    )
    .option('--groups <list>', 'the groups to try leaving out (default: all)', commaList);
  withScoreOptions(withQuietOption(withLabelledInputOptions(command)));
  return example(withLearnerOptions(command), 'sentiwasm ablate train.tsv --recipe sentiklue --test dev.tsv').action(
    async (files, flags) => (await import('./run/ablate.js')).ablate(files, flags),
  );
}
