/** Checks and names the files that a command is to read. */
import { accessSync, constants, fstatSync, type Stats, statSync } from 'node:fs';
import { basename } from 'node:path';
import { DataError, UsageError } from '../../base/errors.js';
import { readFault } from '../../platform/node.js';
import { counted } from '../../report/numbers.js';

export const STANDARD_INPUT = '-';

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

/** What a report calls its inputs. A page gets passed around, so it names no folder. */
export function subjectOf(paths: string[]): string {
  if (paths.length === 0) return 'the given messages';
  const first = basename(nameOf(paths[0]));
  return paths.length === 1 ? first : `${first} and ${counted(paths.length - 1, 'other file')}`;
}
