/** The server's life, from listening to its last answer, and its answers to faults. */
import { type AddressInfo, Server as NetServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import cors from '@fastify/cors';
import { type FastifyError, type FastifyInstance, fastify } from 'fastify';
import { DataError, UsageError } from '../../base/errors.js';
import { ACTION_NAMES } from './actions.js';
import { Budget, BusyError, Claim } from './budget.js';
import { Dispatcher, type DispatcherOptions } from './dispatcher.js';
import { Metrics } from './metrics.js';
import { CONTENT_TYPES, dropBody, LARGEST_BODY, LINES_TYPES, readPayloads, SILENT_CONNECTION_MS } from './payloads.js';
import { addRoutes, JSON_TYPE, PAGES } from './routes.js';

const DRAIN_MS = 25_000;
const DRAIN_POLL_MS = 25;
const RETRY_AFTER_SECONDS = 1;

const ROUTES = `the routes are POST /${ACTION_NAMES.join(', /')}, and GET ${Object.keys(PAGES).join(', ')}`;

const FRAMEWORK_FAULTS: Record<string, string> = {
  FST_ERR_CTP_BODY_TOO_LARGE: `the body is over the limit of 16 MiB: send smaller batches, or stream ${LINES_TYPES[0]}`,
  FST_ERR_CTP_INVALID_MEDIA_TYPE: CONTENT_TYPES,
};

export interface ServerOptions extends DispatcherOptions {
  host: string;
  port: number;
  /** What `/health` calls the model. */
  modelName: string;
  /** The origins whose pages may read answers; `*` is any. */
  cors?: string[];
  /** Told of each failure that is the server's own. */
  onFailure(error: Error): void;
}

export interface Server {
  url: string;
  /** Takes no more requests, finishes those that have begun, and stops. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { host, port, model, modelName, cors: origins, onFailure } = options;
  const dispatcher = await Dispatcher.start(options);
  const budget = new Budget();
  const metrics = new Metrics(budget);
  const app = fastify({ bodyLimit: LARGEST_BODY, connectionTimeout: SILENT_CONNECTION_MS });
  let isDraining = false;
  if (origins) {
    await app.register(cors, { origin: origins.includes('*') ? '*' : origins, exposedHeaders: ['Retry-After'] });
  }
  app.decorateRequest('claim');
  app.addHook('onRequest', (request, reply, done) => {
    if (isDraining) return void reply.header('connection', 'close').send(new BusyError('the server is stopping'));
    request.claim = new Claim(budget, request.raw, reply.raw);
    done();
  });
  app.addHook('onResponse', (request, reply, done) => {
    metrics.countRequest(request.routeOptions.url ?? 'unknown', reply.statusCode, reply.elapsedTime / 1000);
    done();
  });
  app.addHook('onClose', () => dispatcher.close());
  readPayloads(app);
  answerFaults(app, onFailure);
  addRoutes(app, { dispatcher, metrics, about: { model: modelName, recipe: model.info.recipe }, onFailure });
  await app.listen({ host, port }).catch(async (cause: Error) => {
    await app.close();
    throw new UsageError(`cannot listen on ${host}, port ${port}: ${cause.message}`, { cause });
  });
  const { address, family, port: taken } = app.server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${taken}`,
    close() {
      isDraining = true;
      return drain(app, budget);
    },
  };
}

function answerFaults(app: FastifyInstance, onFailure: (error: Error) => void): void {
  app.setNotFoundHandler((request, reply) => {
    const [url] = request.url.split('?');
    const allowed = (['GET', 'POST'] as const).find((method) => app.hasRoute({ method, url }));
    if (!allowed) return reply.code(404).send({ error: `no such route: ${ROUTES}` });
    reply.header('allow', allowed);
    return reply.code(405).send({ error: `this route takes ${allowed}` });
  });
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = statusOf(error);
    if (status === 500 && !request.socket.destroyed) onFailure(error);
    if (status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
    const message = status === 500 ? 'the server failed: see its log' : (FRAMEWORK_FAULTS[error.code] ?? error.message);
    // Fastify would hang up on a body that it refuses, and a client that is still sending would never read why.
    if (request.claim && reply.hasHeader('connection')) reply.removeHeader('connection');
    dropBody(request);
    reply.code(status).type(JSON_TYPE).send({ error: message });
  });
}

function statusOf(error: FastifyError): number {
  if (error.statusCode) return error.statusCode;
  if (error instanceof RangeError) return 413;
  return error instanceof DataError ? 400 : 500;
}

async function drain(app: FastifyInstance, budget: Budget): Promise<void> {
  // This only closes the port. HTTP's own `close` also cuts an answer that is complete but not yet sent.
  NetServer.prototype.close.call(app.server);
  const deadline = performance.now() + DRAIN_MS;
  while (budget.requests > 0 && performance.now() < deadline) await sleep(DRAIN_POLL_MS);
  app.server.closeAllConnections();
  await app.close();
}
