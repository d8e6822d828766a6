import { Command } from 'commander';
import { OPINIONS } from '../../report/units.js';
import { writeWhole } from '../io/sink.js';
import { example, withModelOptions, withRowOptions } from '../options.js';
import { runAndSum, type SummingFlags, withSummaryOptions } from '../summing.js';

export function command(): Command {
  const command = new Command('opinions')
    .summary('find the things that people praise and blame')
    .description(
      'Write a row for each thing that a message praises or blames, with its columns, the thing (part, part_start, ' +
        'part_end) and its sentiment. The model is accurate unless another is named.',
    );
  return example(
    withSummaryOptions(withRowOptions(withModelOptions(command))),
    'sentiwasm opinions --text "The crew was lovely but the wifi was useless"',
    'sentiwasm opinions tweets.csv --group-by airline --time-column date --out things.csv --report things.html',
  ).action(opinions);
}

async function opinions(files: string[], flags: SummingFlags): Promise<void> {
  const { heading, tally, findings } = await runAndSum(
    files,
    { model: 'accurate', ...flags },
    { annotator: { command: 'opinions' }, unit: OPINIONS },
  );
  if (flags.report === undefined) return;
  const { opinionsPage } = await import('../../report/opinions-page.js');
  await writeWhole(flags.report, opinionsPage(heading, tally, findings));
}
