import { loadTagger } from '../../model/load-tagger.js';
import { crossValidationPage, evaluatePage } from '../../report/evaluate-page.js';
import { classTable, confusionTable, foldTable, metricsTable, tagTable } from '../../report/score-tables.js';
import { textTable } from '../../report/text-table.js';
import * as training from '../../train/index.js';
import { readExamples, readSentences } from '../examples.js';
import { inputPaths, subjectOf } from '../input-paths.js';
import { loadModel } from '../model.js';
import type { ModelFlags } from '../options.js';
import { checkOutputs } from '../output-paths.js';
import { TRAINER_FLAGS } from '../recipe-options.js';
import { writeWhole } from '../sink.js';
import {
  type ExperimentFlags,
  onProgress,
  printResult,
  refuseFeatureFlags,
  refuseFlags,
  resourcePaths,
  trainerOptions,
} from '../training.js';

type EvaluateFlags = ExperimentFlags & ModelFlags & { seed?: number; report?: string; exportFeatures?: string };

const CONLL_NAME = /\.conll(\.gz)?$/i;

export async function evaluate(files: string[], flags: EvaluateFlags): Promise<void> {
  const paths = inputPaths(files);
  checkOutputs([flags.out, flags.report, flags.exportFeatures], [...paths, ...resourcePaths(flags)]);
  if (flags.folds !== undefined) return crossValidate(paths, flags);
  const trainingFlags = [...TRAINER_FLAGS.filter((name) => name !== 'seed'), 'from'];
  refuseFlags(flags, trainingFlags, 'is for training, so it needs --folds; --model names a model to score');
  const isTagging = flags.model === 'tagger' || paths.every((path) => CONLL_NAME.test(path));
  return isTagging ? scoreTagger(paths, flags) : scoreModel(paths, flags);
}

function tablesOf(evaluation: training.Evaluation): string[] {
  return [metricsTable, classTable, confusionTable].map((table) => textTable(table(evaluation)));
}

async function scoreModel(paths: string[], flags: EvaluateFlags): Promise<void> {
  const model = await loadModel(flags);
  const examples = await readExamples(paths, flags);
  const evaluation = training.evaluate(model, examples, { seed: flags.seed });
  if (flags.exportFeatures !== undefined)
    await writeWhole(flags.exportFeatures, await training.exportFeatures(model, examples));
  if (flags.report !== undefined)
    await writeWhole(flags.report, evaluatePage(subjectOf(paths), evaluation, model, examples));
  await printResult(flags, evaluation, tablesOf(evaluation));
}

async function crossValidate(paths: string[], flags: EvaluateFlags): Promise<void> {
  refuseFeatureFlags(flags);
  const options = { ...(await trainerOptions(flags)), folds: flags.folds, onProgress };
  const result = await training.crossValidate(await readExamples(paths, flags), options);
  if (flags.report !== undefined)
    await writeWhole(flags.report, crossValidationPage(subjectOf(paths), result, result.folds));
  await printResult(flags, result, [...tablesOf(result), textTable(foldTable(result.folds))]);
}

async function scoreTagger(paths: string[], flags: EvaluateFlags): Promise<void> {
  refuseFlags(flags, ['report', 'exportFeatures', 'lexicon', 'skipBad'], 'does not go with a tagger');
  const evaluation = training.evaluateTagger(await loadTagger(flags.model), await readSentences(paths, flags));
  await printResult(flags, evaluation, [textTable(tagTable(evaluation))]);
}
