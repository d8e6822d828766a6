import { openSync, writeFileSync } from 'node:fs';
import { DataError } from '../../base/errors.js';
import { stringifyJson } from '../json.js';
import type { Setup } from './component.js';
import { fieldsOf, serveTuples, type Tuple } from './tuples.js';

/** A bolt that appends a JSON line for each message to a file, and only then acknowledges its tuple. */
export async function runSink(path: string): Promise<void> {
  const file = openToAppend(path);
  await serveTuples(async (tuples, setup) => {
    const lines = tuples.flatMap((tuple) => linesFor(tuple, setup));
    if (lines.length > 0) writeFileSync(file, lines.join(''));
    return { frames: '', messages: lines.length };
  });
}

function openToAppend(path: string): number {
  try {
    return openSync(path, 'a');
  } catch (cause) {
    throw new DataError(`cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}

function linesFor(tuple: Tuple, setup: Setup): string[] {
  const fields = fieldsOf(tuple, setup) ?? [];
  const columns = tuple.tuple.every(Array.isArray) ? tuple.tuple : tuple.tuple.map((value) => [value]);
  return (columns[0] ?? []).map((_, row) => {
    const record: Record<string, unknown> = {};
    for (let at = 0; at < columns.length; at++) record[fields[at] ?? at] = columns[at][row];
    return `${stringifyJson(record)}\n`;
  });
}
