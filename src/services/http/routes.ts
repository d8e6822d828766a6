import { once } from 'node:events';
import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { DataError } from '../../base/errors.js';
import { ACTION_NAMES, type ActionName } from './actions.js';
import type { Answer } from './answers.js';
import type { Dispatcher } from './dispatcher.js';
import type { Metrics } from './metrics.js';
import { openApiDocument, type Page } from './openapi.js';
import { LINES_TYPES, type Payload } from './payloads.js';

export const JSON_TYPE = 'application/json; charset=utf-8';
/** Many clients read no answer until they have sent everything. This much waits for them before we stop reading. */
const MOST_UNREAD_BYTES = 32 * 2 ** 20;

export interface Service {
  dispatcher: Dispatcher;
  metrics: Metrics;
  /** What `/health` says of the model. */
  about: { model: string; recipe: string };
  onFailure(error: Error): void;
}

export const PAGES: Record<string, Page & { read(service: Service): unknown }> = {
  '/health': {
    summary: 'Whether the server is up, and with which model',
    schema: 'Health',
    read: ({ about, dispatcher }) => ({ status: 'ok', ...about, workers: dispatcher.workers }),
  },
  '/metrics': {
    summary: "Prometheus's metrics",
    type: 'text/plain; version=0.0.4; charset=utf-8',
    read: ({ metrics }) => metrics.scrape(),
  },
  '/openapi.json': { summary: 'This document', read: () => openApiDocument(PAGES) },
};

export function addRoutes(app: FastifyInstance, service: Service): void {
  for (const action of ACTION_NAMES)
    app.post(`/${action}`, (request, reply) => answer(action, request, reply, service));
  for (const [url, { type = JSON_TYPE, read }] of Object.entries(PAGES)) {
    app.get(url, async (_, reply) => reply.type(type).send(await read(service)));
  }
}

async function answer(
  action: ActionName,
  request: FastifyRequest,
  reply: FastifyReply,
  service: Service,
): Promise<unknown> {
  const { dispatcher, metrics } = service;
  const payload = request.body as Payload;
  if (!payload) throw new DataError('the request has no body: send {"text": "…"} as application/json');
  if ('lines' in payload) {
    const answers = dispatcher.answerLines(action, payload.lines, request.claim);
    return sendEach(answers, reply, service, LINES_TYPES[0], MOST_UNREAD_BYTES);
  }
  // The same object, so that the request lets go of the bytes when the dispatcher does.
  const body = Object.assign(payload, { action });
  if (!dispatcher.isOnePiece(body))
    return sendEach(dispatcher.answerPieces(body, request.claim), reply, service, JSON_TYPE);
  const { json, tally } = await dispatcher.answerBody(body, request.claim);
  metrics.countMessages(tally);
  reply.type(JSON_TYPE);
  return json;
}

/**
 * Sends answers as they come, and asks for no more while over `mostUnread` bytes wait for the client. A fault before
 * the first gets its status; a later one can only break the connection, so that no cut answer passes for a whole one.
 */
async function sendEach(
  answers: AsyncGenerator<Answer>,
  reply: FastifyReply,
  { metrics, onFailure }: Service,
  type: string,
  mostUnread = 0,
): Promise<void> {
  const { claim } = reply.request;
  let next = await answers.next();
  const response = reply.hijack().raw.writeHead(200, reply.type(type).getHeaders() as OutgoingHttpHeaders);
  try {
    for (; !next.done; next = await answers.next()) {
      const { json, tally } = next.value;
      const { length } = json;
      metrics.countMessages(tally);
      response.write(json, () => claim.hold(-length));
      const mustWait = response.writableNeedDrain && (claim.isCrowded || response.writableLength > mostUnread);
      if (mustWait) await once(response, 'drain', { signal: claim.signal });
    }
    response.end();
  } catch (error) {
    if (!claim.hasEnded && !reply.request.raw.readableAborted) onFailure(error as Error);
    response.destroy();
    await answers.return(undefined);
  }
}
