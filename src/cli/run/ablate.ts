import type { Example } from '../../base/labels.js';
import { ablationTable } from '../../report/score-tables.js';
import { textTable } from '../../report/text-table.js';
import * as training from '../../train/index.js';
import { readExamples } from '../examples.js';
import { inputPaths } from '../input-paths.js';
import { checkOutputs } from '../output-paths.js';
import { type ExperimentFlags, onProgress, printResult, resourcePaths, trainerOptions } from '../training.js';

type AblateFlags = ExperimentFlags & Pick<training.AblateOptions, 'metric' | 'groups'> & { test?: string[] };

export async function ablate(files: string[], flags: AblateFlags): Promise<void> {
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
