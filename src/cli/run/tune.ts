import { points } from '../../report/numbers.js';
import { tuningTable } from '../../report/score-tables.js';
import { textTable } from '../../report/text-table.js';
import * as training from '../../train/index.js';
import { readExamples } from '../examples.js';
import { inputPaths } from '../input-paths.js';
import { checkOutputs } from '../output-paths.js';
import { writeWhole } from '../sink.js';
import { type ExperimentFlags, onProgress, printResult, resourcePaths, trainerOptions } from '../training.js';

type SearchFlags = Pick<training.TuneOptions, 'metric' | 'costs' | 'gammas' | 'fine' | 'subsample' | 'workers'>;

export async function tune(
  files: string[],
  flags: ExperimentFlags & SearchFlags & { heatMap?: string },
): Promise<void> {
  const paths = inputPaths(files);
  checkOutputs([flags.out, flags.heatMap], [...paths, ...resourcePaths(flags)]);
  const { folds, metric, costs, gammas, fine, subsample, workers } = flags;
  const options = {
    ...(await trainerOptions(flags)),
    folds,
    metric,
    costs,
    gammas,
    fine,
    subsample,
    workers,
    onProgress,
  };
  const tuning = await training.tune(await readExamples(paths, flags), options);
  if (flags.heatMap !== undefined) await writeWhole(flags.heatMap, training.heatMap(tuning));
  await printResult(flags, tuning, [textTable(tuningTable(tuning)), describeBest(tuning)]);
}

function describeBest({ best, metric, recipe, learner }: training.Tuning): string {
  const gamma = best.gamma === undefined ? '' : ` --gamma ${best.gamma}`;
  return `Best ${metric}, ${points(best.score, 2)}: --recipe ${recipe} --learner ${learner} --cost ${best.cost}${gamma}\n`;
}
