/** Where results go: standard output, or a file that is replaced all at once or not at all. */
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { DataError, UsageError } from '../base/errors.js';
import { STANDARD_INPUT } from './input.js';
import { clearProgress } from './messages.js';

const STANDARD_OUTPUT = 1;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const PERMISSIONS = 0o777;
const WRITE_FAULTS: Record<string, string> = {
  ENOENT: 'no such folder',
  ENOSPC: 'no space left on the disk',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
};

export interface Sink {
  isTerminal: boolean;
  /** Resolves once the bytes are taken, so a slow reader slows the work down. */
  write(bytes: Uint8Array): Promise<void> | void;
  /** Makes what was written final. */
  commit(): void;
}

export function isStandardOutput(path: string | undefined): path is undefined | '-' | '/dev/stdout' {
  return path === undefined || path === '-' || path === '/dev/stdout';
}

/** Refuses, before any work is done, outputs that cannot be written or would overwrite an input or each other. */
export function checkOutputs(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const taken = new Set(inputs.map((path) => path && identityOf(path === STANDARD_INPUT ? 0 : path)));
  taken.delete(undefined);
  const paths = outputs.filter((path) => !isStandardOutput(path)) as string[];
  if (taken.has(identityOf(STANDARD_OUTPUT)))
    throw new UsageError('standard output is also an input; write to another file');
  const targets = paths.map((path) => attempt(path, () => checkWritable(path)));
  for (const [index, path] of paths.entries()) {
    if (taken.has(identityOf(path))) throw new UsageError(`${path} is also an input; write to another file`);
    if (targets.indexOf(targets[index]) < index) throw new UsageError(`${path} is named for two outputs`);
  }
}

/** What a regular file is known by under any of its names. */
function identityOf(file: string | number): string | undefined {
  if (typeof file === 'string' && !fs.existsSync(file)) return undefined;
  const stats = typeof file === 'string' ? fs.statSync(file, { bigint: true }) : fs.fstatSync(file, { bigint: true });
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Returns the file that would be replaced, which for a link is the one it points to. */
function checkWritable(path: string): string {
  if (path === '') throw new UsageError("an output's name is empty");
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw new DataError(`cannot write ${path}: ${WRITE_FAULTS.EISDIR}`);
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  if (stats && !stats.isFile()) return path;
  const target = stats ? fs.realpathSync(path) : resolve(path);
  fs.accessSync(dirname(target), fs.constants.W_OK);
  return target;
}

function attempt<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined || code === 'EPIPE') throw error;
    throw new DataError(`cannot write ${name}: ${WRITE_FAULTS[code] ?? message}`, { cause: error });
  }
}

export async function openSink(path: string | undefined): Promise<Sink> {
  if (isStandardOutput(path)) return standardOutput();
  const gzip = /\.gz$/i.test(path) ? (await import('node:zlib')).gzipSync : undefined;
  const sink = attempt(path, () => {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    // A device or a named pipe cannot be replaced, only written to.
    return stats && !stats.isFile() ? descriptorSink(fs.openSync(path, 'w'), path) : atomicSink(path, stats);
  });
  // Gzip members laid end to end are one gzip file.
  return gzip ? { ...sink, write: (bytes) => sink.write(gzip(bytes)) } : sink;
}

/** Writes a whole output. */
export async function writeWhole(path: string | undefined, contents: string | Uint8Array): Promise<void> {
  const sink = await openSink(path);
  await sink.write(typeof contents === 'string' ? Buffer.from(contents) : contents);
  sink.commit();
}

function standardOutput(): Sink {
  const stats = fs.fstatSync(STANDARD_OUTPUT);
  const isTerminal = process.stdout.isTTY === true;
  // For a file, `process.stdout` would not notice a write that a full disk cuts short.
  if (stats.isFile() || (stats.isCharacterDevice() && !isTerminal))
    return descriptorSink(STANDARD_OUTPUT, 'standard output');
  const write = (bytes: Uint8Array): Promise<void> => {
    if (isTerminal) clearProgress();
    return new Promise((done, fail) => process.stdout.write(bytes, (error) => (error ? fail(error) : done())));
  };
  return { isTerminal, write, commit: () => {} };
}

function descriptorSink(descriptor: number, name: string): Sink {
  return {
    isTerminal: isatty(descriptor),
    write: (bytes) => attempt(name, () => fs.writeFileSync(descriptor, bytes)),
    commit: () => {},
  };
}

function atomicSink(path: string, old: fs.Stats | undefined): Sink {
  const target = checkWritable(path);
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${Math.random().toString(36).slice(2)}.tmp`);
  const keep = removeAtExit(draft);
  // The draft is never readable by more people than the file that it replaces.
  const descriptor = fs.openSync(draft, 'wx', old && old.mode & PERMISSIONS);
  const commit = (): void => {
    if (old) fs.fchmodSync(descriptor, old.mode & PERMISSIONS);
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
    fs.renameSync(draft, target);
    keep();
  };
  return { ...descriptorSink(descriptor, path), commit: () => attempt(path, commit) };
}

/** Removes the file if the process ends or is told to; returns the function that calls that off. */
function removeAtExit(path: string): () => void {
  const remove = (): void => fs.rmSync(path, { force: true });
  const callOff = (): void => {
    process.off('exit', remove);
    for (const signal of SIGNALS) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals): void => {
    remove();
    callOff();
    clearProgress();
    process.kill(process.pid, signal);
  };
  process.on('exit', remove);
  for (const signal of SIGNALS) process.on(signal, stop);
  return callOff;
}
