/** Checks the files that a command is to write, and says why one cannot be written. */
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DataError, UsageError } from '../../base/errors.js';
import { extensionOf } from '../../records/layout/layout.js';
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

/** The extensions that stand for each kind of output, and for things that we never write. */
const EXTENSIONS = {
  rows: ['csv', 'tsv', 'tab', 'xlsx', 'jsonl', 'ndjson', 'json'],
  scores: ['json'],
  page: ['html', 'htm'],
  picture: ['svg'],
  model: ['swm'],
  'LIBSVM file': [],
  other: ['xls', 'xlsm', 'ods', 'parquet', 'pdf', 'docx', 'zip', 'png', 'jpg', 'conll'],
};

/** Refuses a name that stands for another kind of file: it would mislead, or is a slip that would replace someone's data. */
export function checkOutputName(option: string, path: string | undefined, kind: keyof typeof EXTENSIONS): void {
  if (path === undefined) return;
  const own: string[] = EXTENSIONS[kind];
  const extension = extensionOf(path);
  // A page or a model is never kept under a text's name.
  const isForeign = [
    ...Object.values(EXTENSIONS).flat(),
    ...(['page', 'picture', 'model'].includes(kind) ? ['txt'] : []),
  ].includes(extension);
  const advice = own.length > 0 ? `end the name in .${own.join(', .')}` : 'give it another name';
  if (isForeign && !own.includes(extension))
    throw new UsageError(`${option} does not write .${extension} files, as ${path} would be; ${advice}`);
  if (kind === 'model' && /\.gz$/i.test(path))
    throw new UsageError(`${option} ${path}: a gzipped model could not be loaded; ${advice}`);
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
