import { Command, Option } from 'commander';
import { example, withRowOptions } from './options.js';

export function tagCommand(): Command {
  const command = new Command('tag')
    .summary('tag parts of speech')
    .description('Split each text into tokens, and give each one of the 25 ARK part-of-speech tags.')
    .option('-m, --model <file>', 'a tagger of your own')
    .addOption(new Option('--decoder <name>', 'greedy, the default, is faster').choices(['greedy', 'viterbi']));
  return example(
    withRowOptions(command),
    'sentiwasm tag --text "ikr smh he asked fir yo last name"',
    'sentiwasm tag tweets.csv --output-format jsonl',
  ).action(async (files, flags) => (await import('./run/tag.js')).tag(files, flags));
}
