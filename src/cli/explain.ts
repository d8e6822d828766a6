import { Command } from 'commander';
import { example, withModelOptions, withRowOptions } from './options.js';

export function explainCommand(): Command {
  const command = new Command('explain')
    .summary('show which words decide each label')
    .description("Classify, and add each token's weight: how far the score falls without it. A terminal gets colours.");
  return example(
    withRowOptions(withModelOptions(command)),
    'sentiwasm explain --text "Great screen, but the battery is a joke"',
    'sentiwasm explain reviews.csv --out explained.jsonl',
  ).action(async (files, flags) => (await import('./run/explain.js')).explain(files, flags));
}
