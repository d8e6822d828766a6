/** What `classify` and `opinions` share: the run, its summary by group and over time, and its report. */
import { type Command, Option } from 'commander';
import { UsageError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { DATE_ORDERS } from '../records/times.js';
import type { Digest } from '../report/digest.js';
import { Findings, type FindingsOptions } from '../report/findings/findings.js';
import { findingLines } from '../report/findings/tables.js';
import type { Times } from '../report/findings/times.js';
import type { Heading } from '../report/html.js';
import type { Tally } from '../report/summary.js';
import { MESSAGES, type Unit } from '../report/units.js';
import { subjectOf } from './io/input-paths.js';
import { BAD_DATA, complain, inform, tell } from './io/messages.js';
import { describeModel, loadModel } from './model.js';
import type { ModelFlags, RowFlags } from './options.js';
import { checkPaths, type RowCommand, runRows } from './rows.js';

export type SummingFlags = RowFlags & ModelFlags & FindingsOptions & { report?: string };

export function withSummaryOptions(command: Command): Command {
  return command
    .optionsGroup('Summary:')
    .option('--report <file.html>', 'also write a page that sums it up')
    .option('--group-by <column>', 'sum up each value of this column')
    .option('--time-column <column>', "sum up over time, by this column's dates or times")
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2024: day or month first').choices(DATE_ORDERS));
}

/** Writes the rows and prints the summary. It returns what a report needs. */
export async function runAndSum(
  files: string[],
  flags: SummingFlags,
  { annotator, unit, digest }: Pick<RowCommand, 'annotator'> & { unit: Unit; digest?: Digest },
): Promise<{ heading: Heading; model: Model; tally: Tally; findings: Findings }> {
  if (flags.dateOrder && flags.timeColumn === undefined) throw new UsageError('--date-order needs --time-column');
  if (flags.text && (flags.groupBy ?? flags.timeColumn) !== undefined)
    throw new UsageError('--group-by and --time-column need a file with columns, not --text');
  const paths = checkPaths(files, flags);
  const model = await loadModel(flags);
  const findings = new Findings(unit, flags);
  const onRows: RowCommand['onRows'] = (rows, layout) => {
    findings.add(rows, layout);
    digest?.add(rows);
  };
  const tally = await runRows(paths, flags, {
    annotator,
    model,
    unit,
    onRows: findings.needsRows || digest ? onRows : undefined,
  });
  if (!flags.text) findingLines(findings).forEach(inform);
  else if (tally.labelledCount === 0 && unit !== MESSAGES) inform(tally.describe());
  if (findings.times) tellOfTimes(findings.times);
  const heading = { subject: subjectOf(paths), modelName: describeModel(flags), leftOut: tally.exceptions };
  return { heading, model, tally, findings };
}

/** The rows are written by now, and are right whatever their times are. */
function tellOfTimes({ problem, leftOut }: Times): void {
  if (problem) {
    const advice = problem.asksOrder ? '; give --date-order dmy (day first) or mdy (month first)' : '';
    complain(`nothing is summed up over time: ${problem.message}${advice}`);
    process.exitCode = BAD_DATA;
  } else if (leftOut.length > 0) tell(`Left out of the summary over time: ${leftOut.join('; ')}`);
}
