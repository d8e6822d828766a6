import { Command } from 'commander';
import { SHIPPED } from '../base/shipped.js';
import { example, withLabelledInputOptions, withQuietOption } from './options.js';
import { realNumber, withAdaptationOptions, withLearnerOptions, withRecipeOptions } from './recipe-options.js';

export function trainCommand(): Command {
  const command = new Command('train')
    .summary('train a model on labelled texts, or adapt one')
    .description('Train a model on labelled messages or phrases, or a part-of-speech tagger on CoNLL files.');
  withAdaptationOptions(withRecipeOptions(command, SHIPPED))
    .option('--hold-out <share>', 'with --from: the share that is scored before and after (default: 0.1)', realNumber)
    .option('--clusters <file>', "tagger: word clusters in ARK's format");
  withQuietOption(withLabelledInputOptions(command))
    .requiredOption('-o, --out <file>', 'the model file to write')
    .option('--export-features <file>', "also write the examples' features as a LIBSVM data file")
    .option('--export-libsvm <file>', 'also write an rbf-svm model as a LIBSVM model file');
  return example(
    withLearnerOptions(command),
    'sentiwasm train tickets.csv --from default --out tickets.swm',
    'sentiwasm train train.tsv --recipe sentistorm --lexicon AFINN-111.txt --out storm.swm',
    'sentiwasm train oct27.conll --recipe tagger --out tagger.swm',
  ).action(async (files, flags) => (await import('./run/train.js')).train(files, flags));
}
