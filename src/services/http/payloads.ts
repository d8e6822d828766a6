/** Takes a request's body, by its headers, to UTF-8 bytes or to a stream of them, if the budget has room for it. */
import { type Readable, Transform } from 'node:stream';
import { MIMEType } from 'node:util';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { decodeStrictly } from '../../base/decode.js';
import { orError } from '../message.js';
import type { Body } from './answers.js';
import { type Claim, SMALL_BODY } from './budget.js';
import { STREAM_BYTES } from './dispatcher.js';

export const LARGEST_BODY = 16 * 2 ** 20;
export const SILENT_CONNECTION_MS = 300_000;
/** A body that has stopped coming keeps its room from others, so it is given up sooner. */
const SILENT_UPLOAD_MS = 30_000;

export const LINES_TYPES = ['application/x-ndjson', 'application/jsonl', 'application/x-jsonlines'];
export const CONTENT_TYPES = `the Content-Type must be application/json, ${LINES_TYPES[0]} or text/plain`;

export type Payload = Omit<Body, 'action'> | { lines: Readable } | undefined;

declare module 'fastify' {
  interface FastifyRequest {
    claim: Claim;
  }
}

class UnsupportedMediaError extends Error {
  readonly statusCode = 415;
}

export function readPayloads(app: FastifyInstance): void {
  app.addHook('preParsing', (request, _, payload, done) =>
    done(null, request.method === 'POST' && !request.is404 ? admit(request, payload) : payload),
  );
  app.addHook('preHandler', ({ socket }, _, done) => {
    socket.setTimeout(SILENT_CONNECTION_MS);
    done();
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_, bytes, done) =>
    done(null, { bytes, form: 'json' }),
  );
  app.addContentTypeParser('text/plain', { parseAs: 'buffer' }, async (request: FastifyRequest, bytes: Buffer) => ({
    bytes: toUtf8(bytes, request),
    form: 'plain',
  }));
  app.addContentTypeParser(LINES_TYPES, (_, lines, done) => done(null, { lines }));
}

/** A body of a stated length gets its room at once, and any other as it comes. */
function admit({ headers, claim, socket }: FastifyRequest, payload: Readable): Readable {
  // Some clients name their charset here.
  if (/gzip|deflate|br|zstd|compress/i.test(headers['content-encoding'] ?? '')) {
    throw new UnsupportedMediaError('the body must not be compressed');
  }
  const length = Number(headers['content-length']);
  if (LINES_TYPES.some((type) => headers['content-type']?.toLowerCase().startsWith(type))) {
    claim.receive(length <= SMALL_BODY ? length : STREAM_BYTES);
    return payload;
  }
  socket.setTimeout(SILENT_UPLOAD_MS);
  if (Number.isNaN(length)) return counted(payload, claim);
  // Fastify refuses a larger one.
  if (length <= LARGEST_BODY) claim.receive(length);
  return payload;
}

function counted(payload: Readable, claim: Claim): Readable {
  const counter = new Transform({
    transform: (chunk: Buffer, _, done) => done(orError(() => claim.receive(chunk.length)) ?? null, chunk),
  });
  // What still comes is read and dropped, so that the client gets to read the refusal.
  claim.signal.addEventListener('abort', () => payload.unpipe().resume());
  return payload.pipe(counter).on('error', () => {});
}

/** JSON is always UTF-8, but plain text is in the charset that its type names. */
function toUtf8(bytes: Buffer, { headers }: FastifyRequest): Buffer {
  const charset = new MIMEType(headers['content-type'] as string).params.get('charset');
  try {
    return charset ? Buffer.from(decodeStrictly(bytes, charset)) : bytes;
  } catch (cause) {
    throw cause instanceof RangeError ? new UnsupportedMediaError('the charset is unknown: send UTF-8') : cause;
  }
}
