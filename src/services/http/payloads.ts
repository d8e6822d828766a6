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
/** One this short holds too little to be worth a timer. */
const TINY_BODY = 1024;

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
    if (socket.timeout === SILENT_UPLOAD_MS) socket.setTimeout(SILENT_CONNECTION_MS);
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
  if (!(length <= TINY_BODY)) socket.setTimeout(SILENT_UPLOAD_MS);
  if (Number.isNaN(length)) return counted(payload, claim);
  // Fastify refuses a larger one.
  if (length <= LARGEST_BODY) claim.receive(length);
  return payload;
}

function counted(payload: Readable, claim: Claim): Readable {
  const counter = new Transform({
    transform: (chunk: Buffer, _, done) => done(orError(() => claim.receive(chunk.length)) ?? null, chunk),
  });
  return payload.pipe(counter).on('error', () => {});
}

/**
 * Drops the rest of a refused body, so that a client which sends all of it first gets to read why. It takes a chunk on
 * each turn of the event loop: Node would take megabytes from each such client before it turned to any other.
 */
export function dropBody({ raw }: FastifyRequest): void {
  if (raw.complete) return;
  const breathe = (): void => {
    raw.pause();
    setImmediate(() => raw.resume());
  };
  // Node leaves a body to us only once we have begun to read it.
  raw.unpipe().on('data', breathe).resume().read(0);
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
