import { Command } from 'commander';
import { example, withModelOptions, withPhraseOptions, withRowOptions } from './options.js';

export function classifyCommand(): Command {
  const command = new Command('classify')
    .summary('add a sentiment to every row of a file')
    .description('Copy every row and column, and add sentiment, score, p_positive, p_neutral and p_negative.');
  withRowOptions(withModelOptions(command)).option('--report <file.html>', 'also write a page that sums it up');
  return example(
    withPhraseOptions(command),
    'sentiwasm classify --text "Loving it :)"',
    'sentiwasm classify tweets.csv --out labelled.csv --report tweets.html',
    'sentiwasm classify export.jsonl.gz --column data.text --workers 4 > labelled.jsonl',
  ).action(async (files, flags) => (await import('./run/classify.js')).classify(files, flags));
}
