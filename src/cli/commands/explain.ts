import { Command } from 'commander';
import { isStandardOutput } from '../io/output-paths.js';
import { loadModel } from '../model.js';
import { example, type ModelFlags, type RowFlags, withModelOptions, withRowOptions } from '../options.js';
import { checkPaths, runRows } from '../rows.js';

export function command(): Command {
  const command = new Command('explain')
    .summary('show which words decide each label')
    .description("Classify, and add each token's weight: how much it adds to the sentiment. A terminal gets colours.");
  return example(
    withRowOptions(withModelOptions(command)),
    'sentiwasm explain --text "Great screen, but the battery is a joke"',
    'sentiwasm explain reviews.csv --out explained.jsonl',
  ).action(explain);
}

async function explain(files: string[], flags: RowFlags & ModelFlags): Promise<void> {
  const paths = checkPaths(files, flags);
  const model = await loadModel(flags);
  const annotator = { command: 'explain', isColoured: isStandardOutput(flags.out) && wantsColour() } as const;
  await runRows(paths, { ...flags, phrases: false }, { annotator, model });
}

function wantsColour(): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0';
  return process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb';
}
