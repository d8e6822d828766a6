import { Command, Option } from 'commander';
import { RECIPES } from '../../base/shipped.js';
import { loadTagger } from '../../model/load-tagger.js';
import { crossValidationPage, evaluatePage } from '../../report/evaluate-page.js';
import { classTable, confusionTable, foldTable, metricsTable, tagTable } from '../../report/score-tables.js';
import { textTable } from '../../report/terminal.js';
import * as training from '../../train/index.js';
import { readExamples, readSentences } from '../io/examples.js';
import { subjectOf } from '../io/input-paths.js';
import { writeWhole } from '../io/sink.js';
import { describeModel, loadModel } from '../model.js';
import type { ModelFlags } from '../options.js';
import { example, wholeNumber, withLabelledInputOptions, withModelOptions, withQuietOption } from '../options.js';
import {
  TRAINER_FLAGS,
  withAdaptationOptions,
  withLearnerOptions,
  withRecipeOptions,
  withScoreOptions,
} from '../recipe-options.js';
import {
  checkTrainingPaths,
  type ExperimentFlags,
  onProgress,
  printResult,
  refuseFeatureFlags,
  refuseFlags,
  trainerOptions,
} from '../training.js';

export function command(): Command {
  const command = new Command('evaluate')
    .summary('score a model on labelled texts, or cross-validate a recipe')
    .description(
      'Score a model on labelled messages, phrases or targets, or a tagger on .conll files. --folds cross-validates.',
    );
  withModelOptions(command).addOption(
    new Option('--folds <count>', 'train and score this many models; takes the training options')
      .argParser(wholeNumber(2))
      .conflicts(['model', 'exportFeatures']),
  );
  withLabelledInputOptions(command).option('--no-targets', 'the columns from, to and target do not mark a target');
  withScoreOptions(withQuietOption(command))
    .option('--report <file.html>', 'also write a page with plots and the worst mistakes')
    .option('--export-features <file>', "also write the examples' features as a LIBSVM data file");
  return example(
    withLearnerOptions(withAdaptationOptions(withRecipeOptions(command, RECIPES))),
    'sentiwasm evaluate test.csv --model tickets.swm --report evaluation.html',
    'sentiwasm evaluate train.csv --folds 10 --recipe sentiklue --json',
    'sentiwasm evaluate daily547.conll --model tagger',
  ).action(evaluate);
}

type EvaluateFlags = ExperimentFlags & ModelFlags & { seed?: number; report?: string; exportFeatures?: string };

const CONLL_NAME = /\.conll(\.gz)?$/i;

async function evaluate(files: string[], flags: EvaluateFlags): Promise<void> {
  const paths = checkTrainingPaths(files, flags, 'scores');
  if (flags.folds !== undefined) return crossValidate(paths, { ...flags, targets: false });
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
  const targets = flags.targets && !flags.phrases;
  const { examples, leftOut } = await readExamples(paths, { ...flags, targets });
  if (targets && examples.some(({ start }) => start !== undefined))
    refuseFlags(flags, ['exportFeatures'], 'does not go with targets; --no-targets reads whole messages');
  const evaluation = training.evaluate(model, examples, { seed: flags.seed, targets });
  if (flags.exportFeatures !== undefined)
    await writeWhole(flags.exportFeatures, await training.exportFeatures(model, examples));
  if (flags.report !== undefined)
    await writeWhole(
      flags.report,
      evaluatePage(
        { subject: subjectOf(paths), modelName: describeModel(flags), leftOut },
        evaluation,
        model,
        examples,
        targets,
      ),
    );
  await printResult(flags, evaluation, tablesOf(evaluation));
}

async function crossValidate(paths: string[], flags: EvaluateFlags): Promise<void> {
  refuseFeatureFlags(flags);
  const options = { ...(await trainerOptions(flags)), folds: flags.folds, onProgress };
  const { examples, leftOut } = await readExamples(paths, flags);
  const result = await training.crossValidate(examples, options);
  const modelName =
    flags.from === undefined
      ? `the ${flags.recipe ?? RECIPES[0]} recipe`
      : `adapting ${describeModel({ model: flags.from })}`;
  if (flags.report !== undefined)
    await writeWhole(
      flags.report,
      crossValidationPage({ subject: subjectOf(paths), modelName, leftOut }, result, result.folds),
    );
  await printResult(flags, result, [...tablesOf(result), textTable(foldTable(result.folds))]);
}

async function scoreTagger(paths: string[], flags: EvaluateFlags): Promise<void> {
  refuseFlags(flags, ['report', 'exportFeatures', 'lexicon', 'skipBad'], 'does not go with a tagger');
  const evaluation = training.evaluateTagger(await loadTagger(flags.model), await readSentences(paths, flags));
  await printResult(flags, evaluation, [textTable(tagTable(evaluation))]);
}
