/** `npm run bench -- [SUITE...]`; bench/README.md says how it measures. */
import { resolve } from 'node:path';
import { Command } from 'commander';
import { DataError, UsageError } from '../src/base/errors.js';
import { allSuites, type Flags, OUTPUT, runBenchmark, SLOW_SUITES } from './run.js';

/** npm runs a script from the project's root; a user's path is meant from where they stand. */
function usersPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

const command = new Command('npm run bench --')
  .description('Times sentiwasm and its peers on the same texts.')
  .argument('[suite...]', `${allSuites().join(', ')} (default: all but ${SLOW_SUITES.join(', ')})`)
  .option('--file <path>', 'time your own texts: CSV, TSV, JSON Lines or plain lines', usersPath)
  .option('--column <name>', "the file's text column")
  .option('--label-column <name>', "the file's label column, to put accuracy beside speed")
  .option('--full', 'run the slow suites and the large inputs too', false)
  .option('--transformer <model>', 'what transformers.js runs', `${OUTPUT}/onnx/DistilBERT-SST-2`)
  .option('--json <path>', 'where the results go', usersPath, `${OUTPUT}/results.json`)
  .option(
    '--chart <path>',
    `where the chart goes (default: docs/chart.svg; for a file, ${OUTPUT}/chart.svg)`,
    usersPath,
  )
  .option('--check', 'exit with 1 if a target is missed', false)
  .parse();

try {
  if (!(await runBenchmark(command.args, command.opts<Flags>()))) process.exitCode = 1;
} catch (error) {
  if (!(error instanceof DataError || error instanceof UsageError)) throw error;
  console.error(`bench: ${error.message}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
