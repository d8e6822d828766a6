import { Command } from 'commander';
import { Digest } from '../../report/digest.js';
import { subjectOf } from '../io/input-paths.js';
import { writeWhole } from '../io/sink.js';
import { describeModel, loadModel } from '../model.js';
import type { ModelFlags, RowFlags } from '../options.js';
import { example, withModelOptions, withPhraseOptions, withRowOptions } from '../options.js';
import { checkPaths, runRows } from '../rows.js';

export function command(): Command {
  const command = new Command('classify')
    .summary('add a sentiment to every row of a file')
    .description('Copy every row and column, and add sentiment, score, p_positive, p_neutral and p_negative.');
  withRowOptions(withModelOptions(command)).option('--report <file.html>', 'also write a page that sums it up');
  return example(
    withPhraseOptions(command),
    'sentiwasm classify --text "Loving it :)"',
    'sentiwasm classify tweets.csv --out labelled.csv --report tweets.html',
    'sentiwasm classify export.jsonl.gz --column data.text --workers 4 > labelled.jsonl',
  ).action(classify);
}

async function classify(files: string[], flags: RowFlags & ModelFlags & { report?: string }): Promise<void> {
  const paths = checkPaths(files, flags);
  const model = await loadModel(flags);
  const digest = flags.report === undefined ? undefined : new Digest();
  const tally = await runRows(paths, flags, {
    annotator: { command: 'classify' },
    model,
    onFindings: digest && ((kept) => digest.add(kept)),
  });
  if (!digest) return;
  const { classifyPage } = await import('../../report/classify-page.js');
  await writeWhole(
    flags.report,
    classifyPage(
      { subject: subjectOf(paths), modelName: describeModel(flags), leftOut: tally.exceptions },
      model,
      tally,
      digest,
    ),
  );
}
