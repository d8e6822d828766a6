import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from 'fastify';
import { DataError, UsageError } from '../../base/errors.js';
import { ACTIONS, type Action } from './answers.js';
import { Dispatcher, type DispatcherOptions } from './dispatcher.js';
import { Metrics } from './metrics.js';
import { CONTENT_TYPES, LINES_TYPES, type Payload, readPayloads } from './payloads.js';

const LARGEST_BODY = 16 * 2 ** 20;
/** Many clients read no answer until they have sent everything. This much waits for them before we stop reading. */
const MOST_UNREAD_BYTES = 32 * 2 ** 20;
const SILENT_CONNECTION_MS = 300_000;
const DRAIN_MS = 25_000;
const IDLE_SWEEP_MS = 50;

const JSON_TYPE = 'application/json; charset=utf-8';
const ROUTES = 'the routes are POST /classify, /explain and /tag, and GET /health and /metrics';

const FRAMEWORK_FAULTS: Record<string, string> = {
  FST_ERR_CTP_BODY_TOO_LARGE: `the body is over the limit of 16 MiB: send smaller batches, or stream ${LINES_TYPES[0]}`,
  FST_ERR_CTP_INVALID_MEDIA_TYPE: CONTENT_TYPES,
};

export interface ServerOptions extends DispatcherOptions {
  host: string;
  port: number;
  /** Told of each failure that is the server's own. */
  onFailure(error: Error): void;
}

export interface Server {
  url: string;
  /** Takes no more requests, finishes those that have begun, and stops. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const dispatcher = await Dispatcher.start(options);
  const app = fastify({ bodyLimit: LARGEST_BODY, connectionTimeout: SILENT_CONNECTION_MS });
  app.addHook('onClose', () => dispatcher.threads.close());
  readPayloads(app);
  answerFaults(app, options.onFailure);
  addRoutes(app, dispatcher, options.model.info.recipe);
  try {
    await app.listen({ host: options.host, port: options.port });
  } catch (cause) {
    await app.close();
    throw new UsageError(`cannot listen on ${options.host}, port ${options.port}: ${(cause as Error).message}`, {
      cause,
    });
  }
  const { address, family, port } = app.server.address() as AddressInfo;
  return { url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`, close: () => drain(app) };
}

function addRoutes(app: FastifyInstance, dispatcher: Dispatcher, recipe: string): void {
  const metrics = new Metrics();
  app.addHook('onResponse', (request, reply, done) => {
    metrics.countRequest(request.routeOptions.url ?? 'unknown', reply.statusCode, reply.elapsedTime / 1000);
    done();
  });

  async function* answerLines(action: Action, lines: Readable): AsyncGenerator<string | Uint8Array> {
    for await (const { json, tally } of dispatcher.answerLines(action, lines)) {
      metrics.countMessages(tally);
      if (json.length > 0) yield json;
    }
  }

  async function answer(action: Action, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const payload = request.body as Payload;
    if (!payload) throw new DataError('the request has no body: send {"text": "…"} as application/json');
    if ('lines' in payload) {
      reply.type(LINES_TYPES[0]);
      return Readable.from(answerLines(action, payload.lines), { objectMode: false, highWaterMark: MOST_UNREAD_BYTES });
    }
    const { json, tally } = await dispatcher.answerBody({ action, bytes: payload.bytes, plain: payload.plain });
    metrics.countMessages(tally);
    reply.type(JSON_TYPE);
    return json;
  }

  for (const action of ACTIONS) app.post(`/${action}`, (request, reply) => answer(action, request, reply));
  app.get('/health', async () => ({ status: 'ok', model: recipe, workers: dispatcher.threads.workers }));
  app.get('/metrics', (_, reply) => {
    reply.type(metrics.registry.contentType);
    return metrics.scrape();
  });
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
    if (status >= 500 && !request.raw.readableAborted) onFailure(error);
    const message = status >= 500 ? 'the server failed: see its log' : (FRAMEWORK_FAULTS[error.code] ?? error.message);
    // Fastify would hang up on a body that it refuses, and a client that is still sending would never read why.
    if (reply.hasHeader('connection')) reply.removeHeader('connection');
    reply.code(status).type(JSON_TYPE).send({ error: message });
  });
}

function statusOf(error: FastifyError): number {
  if (error.statusCode) return error.statusCode;
  if (error instanceof RangeError) return 413;
  return error instanceof DataError ? 400 : 500;
}

/** Node closes only the connections that are idle at first, so those that fall idle later are swept up. */
async function drain(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(deadline);
}
