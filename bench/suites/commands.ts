/** The commands on a small file and a large one, from the start of the process to its end. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Example } from '../../src/base/labels.js';
import { runCommand } from '../commands.js';
import { builtPath } from '../packages.js';
import { cycled } from '../services.js';
import type { Context, Row, Table } from '../suite.js';
import { timeJobs } from '../timing.js';
import { trainingExamples } from '../workload.js';

const SMALL_ROWS = 200;

interface Command {
  args: string;
  largeRows: number;
  /** What the rows hold beside a text. */
  has?: 'label' | 'phrase' | 'columns';
}

const COMMANDS: Command[] = [
  { args: 'classify', largeRows: 200_000 },
  { args: 'classify --phrases', largeRows: 200_000, has: 'phrase' },
  { args: 'classify --sentences', largeRows: 200_000 },
  { args: 'classify --target day', largeRows: 200_000 },
  { args: 'classify --group-by user --time-column date', largeRows: 200_000, has: 'columns' },
  { args: 'opinions --model default', largeRows: 200_000 },
  { args: 'opinions', largeRows: 1000 },
  { args: 'explain', largeRows: 20_000 },
  { args: 'tag', largeRows: 200_000 },
  { args: 'evaluate', largeRows: 200_000, has: 'label' },
  { args: 'train', largeRows: 10_000, has: 'label' },
  { args: 'train --from default', largeRows: 10_000, has: 'label' },
  { args: 'tune --recipe sentiklue --folds 3 --workers 1', largeRows: 2000, has: 'label' },
];

function rowsFor({ has }: Command, count: number, texts: string[], examples: Example[]): object[] {
  if (has === 'label') return cycled(examples, count).map(({ text, label }) => ({ text, label }));
  if (has === 'columns')
    return cycled(texts, count).map((text, row) => ({
      text,
      user: `user${row % 1000}`,
      date: new Date(Date.UTC(2024, 0, 1, 0, row)),
    }));
  return cycled(texts, count).map((text) =>
    has === 'phrase' ? { text, start: 0, end: text.split(' ').length >> 1 } : { text },
  );
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const examples = trainingExamples();
  const rows: Row[] = [];
  for (const command of COMMANDS) {
    const job = (count: number): (() => unknown) => {
      const file = join(scratch, `${count}.jsonl`);
      const lines = rowsFor(command, count, texts, examples).map((row) => `${JSON.stringify(row)}\n`);
      writeFileSync(file, lines.join(''));
      const args = [...command.args.split(' '), file, '--quiet', '--out', join(scratch, 'out')];
      return () => runCommand(process.execPath, [builtPath('cli'), ...args]);
    };
    const { small, large } = await timeJobs({ small: job(SMALL_ROWS), large: job(command.largeRows) });
    rows.push({
      command: command.args,
      [`${SMALL_ROWS} rows, s`]: small,
      'large file, rows': command.largeRows,
      'large file, s': large,
    });
  }
  const notes = ['JSON Lines, file to file, with start-up. A large file repeats its texts.'];
  return [{ title: 'The command line, one thread', rows, notes }];
}
