import { accessSync, constants, createReadStream, fstatSync, type Stats, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { DataError, UsageError } from '../base/errors.js';
import { readFault } from '../platform/node.js';
import { withFirstBytes } from '../records/decode.js';
import { openRecords, type Records } from '../records/open.js';
import { counted } from '../report/numbers.js';
import { complain, inform } from './messages.js';
import type { InputFlags, LabelFlags } from './options.js';

export const STANDARD_INPUT = '-';
const CHUNK_BYTES = 2 ** 18;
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
  const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return { chunks: unpacked(stream, nameOf(path)), bytesRead: () => stream.bytesRead };
}

async function* unpacked(stream: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Uint8Array> {
  try {
    const rest = withFirstBytes(stream, GZIP_MARK.length);
    const first: Uint8Array = (await rest.next()).value;
    const all = (async function* () {
      yield first;
      yield* rest;
    })();
    if (!GZIP_MARK.every((byte, index) => first[index] === byte)) return yield* all;
    const { createGunzip } = await import('node:zlib');
    // An error of the pipeline also ends the iteration over its last stream.
    yield* pipeline(all, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    const cause = error as NodeJS.ErrnoException;
    if (!cause.code?.startsWith('Z_')) throw readFault(name, cause);
    throw new DataError(`${name}: the gzip data is damaged or cut short (${cause.message})`, { cause });
  }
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
