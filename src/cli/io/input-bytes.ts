import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DataError } from '../../base/errors.js';
import { readFault } from '../../platform/node.js';
import { BLOCK_BYTES } from '../../records/blocks.js';
import { peek } from '../../records/bytes/chunks.js';
import { nameOf, STANDARD_INPUT, statInput } from './input-paths.js';
import { inform } from './messages.js';

const GZIP_MARK = [0x1f, 0x8b];

/** A file's bytes, unpacked if they are gzipped. */
export function openBytes(path: string): { chunks: AsyncIterable<Uint8Array>; bytesRead(): number } {
  if (path === STANDARD_INPUT && process.stdin.isTTY) inform('Reading what you type; end with Ctrl-D.');
  const source = statInput(path).isFile()
    ? new FileChunks(path)
    : path === STANDARD_INPUT
      ? process.stdin
      : createReadStream(path, { highWaterMark: BLOCK_BYTES });
  return { chunks: unpacked(source, nameOf(path)), bytesRead: () => source.bytesRead };
}

/** Reads a file into one buffer over and over. A stream's new buffers would pile up until the next garbage collection. */
class FileChunks {
  bytesRead = 0;

  constructor(private readonly path: string) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    const descriptor = this.path === STANDARD_INPUT ? 0 : openSync(this.path, 'r');
    const buffer = new Uint8Array(BLOCK_BYTES);
    try {
      for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
        this.bytesRead += length;
        yield buffer.subarray(0, length);
        // Signals and other threads are heard only between turns.
        await nextTurn();
      }
    } finally {
      if (descriptor !== 0) closeSync(descriptor);
    }
  }
}

async function* unpacked(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Uint8Array> {
  try {
    const { first, all } = await peek(chunks, GZIP_MARK.length);
    if (!GZIP_MARK.every((byte, index) => first[index] === byte)) return yield* all;
    const { createGunzip } = await import('node:zlib');
    // An error of the pipeline also ends the iteration over its last stream.
    yield* pipeline(copies(all), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
  } catch (error) {
    const cause = error as NodeJS.ErrnoException;
    if (!cause.code?.startsWith('Z_')) throw readFault(name, cause);
    throw new DataError(`${name}: the gzip data is damaged or cut short (${cause.message})`, { cause });
  }
}

/** A stream keeps a chunk while it asks for the next. */
async function* copies(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield new Uint8Array(chunk);
}
