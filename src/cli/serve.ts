import { Command } from 'commander';
import { MOST_WORKERS } from '../base/workers.js';
import { example, wholeNumber, withModelOptions } from './options.js';

const HIGHEST_PORT = 0xffff;

export function serveCommand(): Command {
  const command = new Command('serve')
    .summary('answer requests over HTTP')
    .description('Answer POST /classify, /explain and /tag, and GET /health and /metrics.')
    .option('-p, --port <number>', '0 takes any free port', wholeNumber(0, HIGHEST_PORT), 3000)
    .option('--host <address>', '0.0.0.0 lets other machines in, with no authentication', '127.0.0.1')
    .option('-w, --workers <count>', 'threads for large requests (default: one a core)', wholeNumber(1, MOST_WORKERS));
  return example(
    withModelOptions(command).option('--tagger <file>', 'your own tagger, for /tag'),
    'sentiwasm serve --port 3000',
    `curl localhost:3000/classify --json '{"text": "Loving it :)"}'`,
  ).action(async (flags) => (await import('./run/serve.js')).serve(flags));
}
