/** Checks the files that a command is to write, and says why one cannot be written. */
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DataError, UsageError } from '../../base/errors.js';
import { STANDARD_INPUT } from './input-paths.js';

export const STANDARD_OUTPUT = 1;
const WRITE_FAULTS: Record<string, string> = {
  ENOENT: 'no such folder',
  ENOSPC: 'no space left on the disk',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
};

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
  const targets = paths.map((path) => attemptWrite(path, () => checkWritable(path)));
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
export function checkWritable(path: string): string {
  if (path === '') throw new UsageError("an output's name is empty");
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw new DataError(`cannot write ${path}: ${WRITE_FAULTS.EISDIR}`);
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  if (stats && !stats.isFile()) return path;
  const target = stats ? fs.realpathSync(path) : resolve(path);
  fs.accessSync(dirname(target), fs.constants.W_OK);
  return target;
}

export function attemptWrite<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined || code === 'EPIPE') throw error;
    throw new DataError(`cannot write ${name}: ${WRITE_FAULTS[code] ?? message}`, { cause: error });
  }
}
