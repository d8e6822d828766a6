import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DataError, UsageError } from '../base/errors.js';
import { readFault } from '../platform/node.js';
import { BLOCK_BYTES } from '../records/blocks.js';
import { peek } from '../records/decode.js';
import { openRecords, type Records } from '../records/open.js';
import { counted } from '../report/numbers.js';
import { complain, inform } from './messages.js';
import type { InputFlags, LabelFlags } from './options.js';

export const STANDARD_INPUT = '-';
const GZIP_MARK = [0x1f, 0x8b];

export interface Input extends Records {
  /** How much of the file has been read, as it lies on the disk. */
  bytesRead(): number;
}

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'stdin' : path;
}

/** The paths to read. A mistake in any is reported now, before the work on the others. */
export function inputPaths(files: string[]): string[] {
  const paths = files.length > 0 ? files : [STANDARD_INPUT];
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    throw new UsageError('standard input (-) can be read only once');
  }
  for (const path of paths) {
    if (statInput(path).isDirectory()) throw new DataError(`cannot read ${nameOf(path)}: it is a folder`);
  }
  return paths;
}

export function statInput(path: string): Stats {
  try {
    if (path === STANDARD_INPUT) return fstatSync(0);
    accessSync(path, constants.R_OK);
    return statSync(path);
  } catch (cause) {
    throw readFault(nameOf(path), cause as NodeJS.ErrnoException);
  }
}

/** Opens a file of records, or standard input for `-`. */
export async function openInput(path: string, flags: InputFlags & LabelFlags & { labelled?: boolean }): Promise<Input> {
  const name = nameOf(path);
  const { chunks, bytesRead } = openBytes(path);
  const records = await openRecords(chunks, { ...flags, name, format: flags.inputFormat });
  if (records.titleLines > 0) inform(`${name}: passed over ${counted(records.titleLines, 'line')} above the header`);
  if (records.layout.phrase)
    inform(`${name}: reading the phrases that "start" and "end" mark (--no-phrases: whole texts)`);
  return { ...records, bytesRead };
}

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

/** What a report calls its inputs. A page gets passed around, so it names no folder. */
export function subjectOf(paths: string[]): string {
  if (paths.length === 0) return 'the given messages';
  const first = basename(nameOf(paths[0]));
  return paths.length === 1 ? first : `${first} and ${counted(paths.length - 1, 'other file')}`;
}

/** Stops the run, or with `--skip-bad` says what is passed over. */
export function reportBadRecord(fault: string, { skipBad }: InputFlags): void {
  if (!skipBad) throw new DataError(`${fault} (--skip-bad goes on without it)`);
  complain(`${fault}; skipped`);
}
