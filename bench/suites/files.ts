/** The command line on files, from the start of the process to its end. */
import { join } from 'node:path';
import { bundleProbe, runCommand } from '../commands.js';
import { writeExport } from '../export-file.js';
import { builtPath } from '../packages.js';
import type { Context, Table } from '../suite.js';
import { timeJobs } from '../timing.js';

const ROWS = 500_000;
const LARGE_ROWS = 2_000_000;
const SCRIPT = 'sentiment + csv-parse + csv-stringify, CSV';

function classify(input: string, scratch: string, workers = 1): () => unknown {
  const args = ['classify', input, '--quiet', '--workers', String(workers), '--out', join(scratch, 'out')];
  return () => runCommand(process.execPath, [builtPath('cli'), ...args]);
}

function noteOn(rows: number, { texts }: Context): string {
  const [all, distinct] = [rows, texts.length].map((count) => count.toLocaleString('en'));
  return `${all} rows of id, time and text, cycling through ${distinct} texts; file to file, with start-up.`;
}

async function againstScript(context: Context): Promise<Table> {
  const { texts, scratch, full } = context;
  const [csv, jsonl] = (['csv', 'jsonl'] as const).map((format) =>
    writeExport(scratch, format, ROWS, (row) => texts[row % texts.length]),
  );
  const script = bundleProbe('bench/probes/csv-script.ts', scratch);
  const jobs = {
    [SCRIPT]: () => runCommand(process.execPath, [script, csv, join(scratch, 'script.csv')]),
    'sentiwasm classify, CSV': classify(csv, scratch),
    'sentiwasm classify, JSON Lines': classify(jsonl, scratch),
  };
  const seconds = await timeJobs(jobs, full ? 3 : 1);
  const rows = Object.entries(seconds).map(([program, taken]) => ({
    program,
    'rows/s': ROWS / taken,
    'times the script': seconds[SCRIPT] / taken,
  }));
  const targets = rows
    .slice(1)
    .map((row) => ({ name: `${row.program}, times the script`, value: row['times the script'], least: 3 }));
  return { title: 'Files, one thread', rows, notes: [noteOn(ROWS, context)], targets };
}

async function withWorkers(context: Context): Promise<Table> {
  const { texts, scratch, full } = context;
  const csv = writeExport(scratch, 'csv', LARGE_ROWS, (row) => texts[row % texts.length]);
  const seconds = await timeJobs({ one: classify(csv, scratch, 1), two: classify(csv, scratch, 2) }, full ? 3 : 1);
  return {
    title: 'A large CSV file, with --workers',
    rows: Object.entries(seconds).map(([workers, taken]) => ({ workers, 'rows/s': LARGE_ROWS / taken })),
    notes: [noteOn(LARGE_ROWS, context)],
    targets: [{ name: 'a large file, 2 workers against 1', value: seconds.one / seconds.two, least: 1.6 }],
  };
}

export async function run(context: Context): Promise<Table[]> {
  return [await againstScript(context), await withWorkers(context)];
}
