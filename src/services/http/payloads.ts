/** Takes a request's body, by its headers, to UTF-8 bytes or to a stream of them. */
import type { Readable } from 'node:stream';
import { MIMEType } from 'node:util';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { decodeStrictly } from '../../base/decode.js';

export const LINES_TYPES = ['application/x-ndjson', 'application/jsonl', 'application/x-jsonlines'];
export const CONTENT_TYPES = `the Content-Type must be application/json, ${LINES_TYPES[0]} or text/plain`;

export type Payload = { bytes: Buffer; plain: boolean } | { lines: Readable } | undefined;

class UnsupportedMediaError extends Error {
  readonly statusCode = 415;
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

export function readPayloads(app: FastifyInstance): void {
  app.addHook('onRequest', ({ headers }, _, done) => {
    const encoding = headers['content-encoding']?.toLowerCase();
    // Some clients name their charset here.
    const isCompressed = encoding !== undefined && /gzip|deflate|br|zstd|compress/.test(encoding);
    done(isCompressed ? new UnsupportedMediaError('the body must not be compressed') : undefined);
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_, bytes, done) =>
    done(null, { bytes, plain: false }),
  );
  app.addContentTypeParser('text/plain', { parseAs: 'buffer' }, async (request: FastifyRequest, bytes: Buffer) => ({
    bytes: toUtf8(bytes, request),
    plain: true,
  }));
  app.addContentTypeParser(LINES_TYPES, (_, lines, done) => done(null, { lines }));
}
