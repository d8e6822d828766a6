import { Command } from 'commander';
import { MOST_WORKERS } from '../../base/workers.js';
import { points } from '../../report/numbers.js';
import { METRIC_TITLES, tuningTable } from '../../report/score-tables.js';
import { textTable } from '../../report/terminal.js';
import * as training from '../../train/index.js';
import { readExamples } from '../io/examples.js';
import { writeWhole } from '../io/sink.js';
import { example, wholeNumber, withLabelledInputOptions, withQuietOption } from '../options.js';
import {
  commaList,
  realNumber,
  withExperimentOptions,
  withLearnerOptions,
  withScoreOptions,
} from '../recipe-options.js';
import { checkTrainingPaths, type ExperimentFlags, onProgress, printResult, trainerOptions } from '../training.js';

const DEFAULT_FOLDS = 5;

function numberList(value: string, earlier: number[] = []): number[] {
  return [...earlier, ...commaList(value).map(realNumber)];
}

export function command(): Command {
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
  ).action(tune);
}

async function tune(files: string[], flags: ExperimentFlags & { heatMap?: string }): Promise<void> {
  const paths = checkTrainingPaths(files, flags, 'scores');
  const options = await trainerOptions(flags, 'folds', 'metric', 'costs', 'gammas', 'fine', 'subsample', 'workers');
  const tuning = await training.tune((await readExamples(paths, flags)).examples, { ...options, onProgress });
  if (flags.heatMap !== undefined) await writeWhole(flags.heatMap, training.heatMap(tuning));
  await printResult(flags, tuning, [textTable(tuningTable(tuning)), describeBest(tuning)]);
}

function describeBest({ best, metric, recipe, learner }: training.Tuning): string {
  const gamma = best.gamma === undefined ? '' : ` --gamma ${best.gamma}`;
  return `Best ${METRIC_TITLES[metric]}, ${points(best.score, 2)}: --recipe ${recipe} --learner ${learner} --cost ${best.cost}${gamma}\n`;
}
