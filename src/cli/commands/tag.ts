import { Command, Option } from 'commander';
import { loadTagger, type TaggerOptions } from '../../model/load-tagger.js';
import type { RowFlags } from '../options.js';
import { example, withRowOptions } from '../options.js';
import { checkPaths, runRows } from '../rows.js';

export function command(): Command {
  const command = new Command('tag')
    .summary('tag parts of speech')
    .description('Split each text into tokens, and give each one of the 25 ARK part-of-speech tags.')
    .option('-m, --model <file>', 'a tagger of your own')
    .addOption(new Option('--decoder <name>', 'greedy, the default, is faster').choices(['greedy', 'viterbi']));
  return example(
    withRowOptions(command),
    'sentiwasm tag --text "ikr smh he asked fir yo last name"',
    'sentiwasm tag tweets.csv --output-format jsonl',
  ).action(tag);
}

async function tag(files: string[], flags: RowFlags & TaggerOptions & { model?: string }): Promise<void> {
  const paths = checkPaths(files, flags);
  const tagger = await loadTagger(flags.model);
  const annotator = { command: 'tag', tagger: tagger.toBytes(), decoder: flags.decoder } as const;
  await runRows(paths, { ...flags, phrases: false }, { annotator });
}
