/** Opens files of records, and tells the user how they are read. */

import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { DataError } from '../../base/errors.js';
import { readFault } from '../../platform/node.js';
import { type Chunks, Lookahead } from '../../records/bytes/chunks.js';
import { BLOCK_BYTES } from '../../records/bytes/cutter.js';
import { openRecords, type Records } from '../../records/open.js';
import { describeLayout } from '../../report/summary.js';
import type { InputFlags, LabelFlags } from '../options.js';
import { nameOf, STANDARD_INPUT, statInput } from './input-paths.js';
import { complain, inform, tell } from './messages.js';

const GZIP_MARK = [0x1f, 0x8b];

export interface Input extends Records {
  /** How much of the file has been read, as it lies on the disk. */
  bytesRead(): number;
}

/** Opens a file of records, or standard input for `-`. */
export async function openInput(path: string, flags: InputFlags & LabelFlags & { labelled?: boolean }): Promise<Input> {
  const name = nameOf(path);
  const { chunks, bytesRead } = openBytes(path);
  const records = await openRecords(chunks, { ...flags, name, format: flags.inputFormat });
  inform(`${name}: ${describeLayout(records)}`);
  for (const note of records.notes) tell(`${name}: ${note}`);
  return { ...records, bytesRead };
}

/** Stops the run, or with `--skip-bad` says what is passed over. */
export function reportBadRecord(fault: string, { skipBad }: InputFlags): void {
  if (!skipBad) throw new DataError(`${fault} (--skip-bad goes on without it)`);
  complain(`${fault}; skipped`);
}

/** A file's bytes, unpacked if they are gzipped. */
export function openBytes(path: string): { chunks: AsyncIterable<Uint8Array>; bytesRead(): number } {
  if (path === STANDARD_INPUT && process.stdin.isTTY) inform('Reading what you type; end with Ctrl-D.');
  let bytesRead = 0;
  /** One buffer, over and over. A stream's new buffers would pile up until the next garbage collection. */
  function* readFile(): Generator<Uint8Array> {
    const descriptor = path === STANDARD_INPUT ? 0 : openSync(path, 'r');
    const buffer = new Uint8Array(BLOCK_BYTES);
    try {
      for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
        bytesRead += length;
        yield buffer.subarray(0, length);
      }
    } finally {
      if (descriptor !== 0) closeSync(descriptor);
    }
  }
  const source = statInput(path).isFile()
    ? readFile()
    : path === STANDARD_INPUT
      ? process.stdin
      : createReadStream(path);
  return { chunks: unpacked(source, nameOf(path)), bytesRead: () => bytesRead };
}

async function* unpacked(chunks: Chunks, name: string): AsyncGenerator<Uint8Array> {
  try {
    const source = new Lookahead(chunks);
    const first = await source.gather(GZIP_MARK.length);
    if (!GZIP_MARK.every((byte, index) => first[index] === byte)) return yield* source.from(0);
    const { createGunzip } = await import('node:zlib');
    // An error of the pipeline also ends the iteration over its last stream.
    yield* pipeline(copies(source.from(0)), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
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
