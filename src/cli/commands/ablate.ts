import { Command, Option } from 'commander';
import type { Example } from '../../base/labels.js';
import { ablationTable } from '../../report/score-tables.js';
import { textTable } from '../../report/terminal.js';
import * as training from '../../train/index.js';
import { readExamples } from '../io/examples.js';
import { example, repeated, withLabelledInputOptions, withQuietOption } from '../options.js';
import { commaList, withExperimentOptions, withLearnerOptions, withScoreOptions } from '../recipe-options.js';
import { checkTrainingPaths, type ExperimentFlags, onProgress, printResult, trainerOptions } from '../training.js';

const DEFAULT_FOLDS = 10;

export function command(): Command {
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
    ablate,
  );
}

type AblateFlags = ExperimentFlags & { test?: string[] };

async function ablate(files: string[], flags: AblateFlags): Promise<void> {
  const paths = checkTrainingPaths(files, flags, 'scores');
  const options = await trainerOptions(flags, 'folds', 'metric', 'groups');
  const { examples } = await readExamples(paths, flags);
  const sets: [string, Example[]][] = [];
  for (const path of flags.test ?? []) sets.push([path, (await readExamples([path], flags)).examples]);
  const test = flags.test && Object.fromEntries(sets);
  const ablation = await training.ablate(examples, { ...options, test, onProgress });
  await printResult(flags, ablation, [textTable(ablationTable(ablation))]);
}
