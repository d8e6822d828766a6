import { Command } from 'commander';
import { MOST_WORKERS } from '../base/workers.js';
import { example, wholeNumber, withLabelledInputOptions, withQuietOption } from './options.js';
import {
  commaList,
  realNumber,
  withExperimentOptions,
  withLearnerOptions,
  withScoreOptions,
} from './recipe-options.js';

const DEFAULT_FOLDS = 5;

function numberList(value: string): number[] {
  return commaList(value).map(realNumber);
}

export function tuneCommand(): Command {
  const command = new Command('tune')
    .summary("search for a learner's best cost and gamma")
    .description("Cross-validate a coarse grid of the learner's cost and gamma, then a finer one around the best.");
  withExperimentOptions(command, DEFAULT_FOLDS)
    .option('--costs <list>', 'the coarse grid, such as 2^-1,2^3,2^7', numberList)
    .option('--gammas <list>', 'the same, for the rbf-svm learner', numberList)
    .option('--no-fine', 'stop after the coarse grid')
    .option('--subsample <rows>', 'search on about this many of the examples', wholeNumber(2))
    .option('-w, --workers <count>', 'threads (default: one a core, up to 8)', wholeNumber(1, MOST_WORKERS));
  withScoreOptions(withQuietOption(withLabelledInputOptions(command))).option(
    '--heat-map <file.svg>',
    'also draw the grid',
  );
  return example(
    withLearnerOptions(command),
    'sentiwasm tune train.tsv --recipe sentistorm --subsample 2000 --heat-map grid.svg',
  ).action(async (files, flags) => (await import('./run/tune.js')).tune(files, flags));
}
