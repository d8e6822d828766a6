import { Command, InvalidArgumentError, Option } from 'commander';
import { isTarget, LONGEST_TARGET } from '../../model/parts/mentions.js';
import { Digest } from '../../report/digest.js';
import { MESSAGES, mentionsOf, SENTENCES, type Unit } from '../../report/units.js';
import type { AnnotatorName } from '../annotators.js';
import { writeWhole } from '../io/sink.js';
import { example, withModelOptions, withPhraseOptions, withRowOptions } from '../options.js';
import { runAndSum, type SummingFlags, withSummaryOptions } from '../summing.js';

type ClassifyFlags = SummingFlags & { sentences?: boolean; target?: string };

export function command(): Command {
  const command = new Command('classify')
    .summary('add a sentiment to every row of a file')
    .description('Copy every row and column, and add sentiment, score, p_positive, p_neutral, p_negative and english.');
  withModelOptions(command)
    .addOption(new Option('--sentences', 'a row for each sentence').conflicts(['target', 'phrases']))
    .addOption(
      new Option('--target <word>', 'the mood toward this word or phrase; empty where a row lacks it')
        .argParser(checkTarget)
        .conflicts('phrases'),
    );
  withSummaryOptions(withRowOptions(command));
  return example(
    withPhraseOptions(command),
    'sentiwasm classify --text "Loving it :)"',
    'sentiwasm classify tweets.csv --out labelled.csv --report tweets.html',
    'sentiwasm classify tweets.csv --target wifi --group-by airline --time-column date --out wifi.csv',
    'sentiwasm classify export.jsonl.gz --column data.text --workers 4 > labelled.jsonl',
  ).action(classify);
}

function checkTarget(value: string): string {
  if (isTarget(value)) return value.trim();
  throw new InvalidArgumentError(`It must be a word or a phrase of at most ${LONGEST_TARGET} characters.`);
}

function workOf({ sentences, target }: ClassifyFlags): { annotator: AnnotatorName; unit: Unit } {
  if (target !== undefined) return { annotator: { command: 'target', target }, unit: mentionsOf(target) };
  if (sentences) return { annotator: { command: 'sentences' }, unit: SENTENCES };
  return { annotator: { command: 'classify' }, unit: MESSAGES };
}

async function classify(files: string[], flags: ClassifyFlags): Promise<void> {
  const work = workOf(flags);
  const digest = flags.report === undefined ? undefined : new Digest(work.unit);
  const { heading, model, tally, findings } = await runAndSum(files, flags, { ...work, digest });
  if (!digest) return;
  const { classifyPage } = await import('../../report/classify-page.js');
  await writeWhole(flags.report, classifyPage(heading, model, tally, digest, findings));
}
