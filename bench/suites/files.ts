/** The command line on files, from the start of the process to its end. */
import { join } from 'node:path';
import { bundleProbe, runCommand } from '../commands.js';
import { writeExport } from '../export-file.js';
import { builtPath } from '../packages.js';
import type { Context, Table } from '../suite.js';
import { timeJobs } from '../timing.js';

const ROWS = 500_000;
const SCRIPT = 'sentiment + csv-parse + csv-stringify, CSV';

function classify(input: string, scratch: string): () => unknown {
  const args = ['classify', input, '--quiet', '--workers', '1', '--out', join(scratch, 'out')];
  return () => runCommand(process.execPath, [builtPath('cli'), ...args]);
}

export async function run({ texts, scratch, full }: Context): Promise<Table[]> {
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
  const [all, distinct] = [ROWS, texts.length].map((count) => count.toLocaleString('en'));
  const notes = [`${all} rows of id, time and text, cycling through ${distinct} texts; file to file, with start-up.`];
  return [{ title: 'Files, one thread', rows, notes, targets }];
}
