import { once } from 'node:events';
import { Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../base/errors.js';
import { MOST_WORKERS } from '../../base/workers.js';
import { complain, inform } from '../io/messages.js';
import { stopSignal } from '../io/stop-signal.js';
import { describeModel, loadModel } from '../model.js';
import { example, type ModelFlags, wholeNumber, withModelOptions } from '../options.js';

const HIGHEST_PORT = 0xffff;

export function command(): Command {
  const command = new Command('serve')
    .summary('answer requests over HTTP')
    .description(
      'Answer POST /classify, /sentences, /opinions, /explain and /tag. GET /openapi.json describes every route.',
    )
    .option('-p, --port <number>', '0 takes any free port', wholeNumber(0, HIGHEST_PORT), 3000)
    .option('--host <address>', '0.0.0.0 lets other machines in, with no authentication', '127.0.0.1')
    .option('--cors <origin>', 'let pages of this origin call the server; * is any (repeatable)', addOrigin)
    .option('-w, --workers <count>', 'threads for large requests (default: one a core)', wholeNumber(1, MOST_WORKERS));
  return example(
    withModelOptions(command).option('--tagger <file>', 'your own tagger, for /tag'),
    'sentiwasm serve --port 3000',
    `curl localhost:3000/classify --json '{"text": "Loving it :)"}'`,
  ).action(serve);
}

interface ServeFlags extends ModelFlags {
  host: string;
  port: number;
  cors?: string[];
  workers?: number;
  tagger?: string;
}

/** A browser sends its origin in one form, which no other spelling would match. */
function addOrigin(value: string, earlier: string[] = []): string[] {
  if (value === '*') return [...earlier, value];
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url?.host || url.host.includes('*') || !['', '/'].includes(url.pathname + url.search + url.hash)) {
    throw new InvalidArgumentError('An origin is like https://example.com, with no path.');
  }
  return [...earlier, `${url.protocol}//${url.host}`];
}

async function serve(flags: ServeFlags): Promise<void> {
  // Node would take an empty host, as from an unset variable, for every address.
  if (flags.host === '') throw new UsageError('--host is empty');
  const { startServer } = await import('../../services/http/server.js');
  const server = await startServer({
    ...flags,
    model: await loadModel(flags),
    modelName: describeModel(flags),
    onFailure: (error) => complain(error.message),
  });
  const stopped = once(stopSignal(), 'abort');
  inform(`listening on ${server.url}`);
  await stopped;
  inform('finishing the requests that have begun');
  await server.close();
}
