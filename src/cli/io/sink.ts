/** Where results go: standard output, or a file that is replaced all at once or not at all. */
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isatty } from 'node:tty';
import { clearProgress } from './messages.js';
import { attemptWrite, checkWritable, isStandardOutput, STANDARD_OUTPUT } from './output-paths.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const PERMISSIONS = 0o777;

export interface Sink {
  isTerminal: boolean;
  /** Resolves once the bytes are taken, so a slow reader slows the work down. */
  write(bytes: Uint8Array): Promise<void> | void;
  /** Makes what was written final. */
  commit(): void;
}

/** Unless it `outlivesReader`, the process ends when the reader of standard output leaves. */
export async function openSink(path: string | undefined, { outlivesReader = false } = {}): Promise<Sink> {
  if (isStandardOutput(path)) return standardOutput(outlivesReader);
  const gzip = /\.gz$/i.test(path) ? (await import('node:zlib')).gzipSync : undefined;
  const sink = attemptWrite(path, () => {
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

function standardOutput(outlivesReader: boolean): Sink {
  const stats = fs.fstatSync(STANDARD_OUTPUT);
  const isTerminal = process.stdout.isTTY === true;
  // For a file, `process.stdout` would not notice a write that a full disk cuts short.
  if (stats.isFile() || (stats.isCharacterDevice() && !isTerminal))
    return descriptorSink(STANDARD_OUTPUT, 'standard output');
  // Each write reports its own failure.
  if (outlivesReader) process.stdout.removeAllListeners('error').on('error', () => {});
  const write = async (bytes: Uint8Array): Promise<void> => {
    if (isTerminal) clearProgress();
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(bytes, done),
    );
    if (error && !(outlivesReader && error.code === 'EPIPE')) throw error;
  };
  return { isTerminal, write, commit: () => {} };
}

function descriptorSink(descriptor: number, name: string): Sink {
  return {
    isTerminal: isatty(descriptor),
    write: (bytes) => attemptWrite(name, () => fs.writeFileSync(descriptor, bytes)),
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
  return { ...descriptorSink(descriptor, path), commit: () => attemptWrite(path, commit) };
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
