import { Command, Option } from 'commander';
import type { Example } from '../../base/labels.js';
import { ablationTable } from '../../report/score-tables.js';
import { textTable } from '../../report/text-table.js';
import * as training from '../../train/index.js';
import { readExamples } from '../io/examples.js';
import { inputPaths } from '../io/input-paths.js';
import { checkOutputs } from '../io/output-paths.js';
import { example, repeated, withLabelledInputOptions, withQuietOption } from '../options.js';
import { commaList, withExperimentOptions, withLearnerOptions, withScoreOptions } from '../recipe-options.js';
import { type ExperimentFlags, onProgress, printResult, resourcePaths, trainerOptions } from '../training.js';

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

type AblateFlags = ExperimentFlags & Pick<training.AblateOptions, 'metric' | 'groups'> & { test?: string[] };

async function ablate(files: string[], flags: AblateFlags): Promise<void> {
  const paths = inputPaths(files);
  checkOutputs([flags.out], [...inputPaths([...paths, ...(flags.test ?? [])]), ...resourcePaths(flags)]);
  const { folds, metric, groups } = flags;
  const options = { ...(await trainerOptions(flags)), folds, metric, groups, onProgress };
  const examples = await readExamples(paths, flags);
  const ablation = await training.ablate(examples, {
    ...options,
    test: flags.test && (await readSets(flags.test, flags)),
  });
  await printResult(flags, ablation, [textTable(ablationTable(ablation))]);
}

async function readSets(paths: string[], flags: AblateFlags): Promise<Record<string, Example[]>> {
  const sets: [string, Example[]][] = [];
  for (const path of paths) sets.push([path, await readExamples([path], flags)]);
  return Object.fromEntries(sets);
}
