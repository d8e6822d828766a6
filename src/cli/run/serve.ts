import { once } from 'node:events';
import { UsageError } from '../../base/errors.js';
import { importWithPeers } from '../../services/peers.js';
import { complain, inform } from '../messages.js';
import { loadModel } from '../model.js';
import type { ModelFlags } from '../options.js';
import { stopSignal } from '../stop-signal.js';

interface ServeFlags extends ModelFlags {
  host: string;
  port: number;
  workers?: number;
  tagger?: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  // Node would take an empty host, as from an unset variable, for every address.
  if (flags.host === '') throw new UsageError('--host is empty');
  const { startServer } = await importWithPeers(
    'serve',
    ['fastify@5', 'prom-client@15'],
    () => import('../../services/http/server.js'),
  );
  const server = await startServer({
    ...flags,
    model: await loadModel(flags),
    onFailure: (error) => complain(error.message),
  });
  const stopped = once(stopSignal(), 'abort');
  inform(`listening on ${server.url}`);
  await stopped;
  inform('finishing the requests that have begun');
  await server.close();
}
