/** Runs the built command line in a scratch folder. */
import { type SpawnSyncOptions, spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const CLI = resolve('dist/node/cli.js');

/** Arguments are split at spaces unless they come as a list. */
type Arguments = string | string[];
const listOf = (given: Arguments) => [CLI, ...(typeof given === 'string' ? given.split(' ') : given)];

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'sentiwasm-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  return {
    folder,
    path,
    write: (name: string, contents: string | Uint8Array) => writeFileSync(path(name), contents),
    read: (name: string) => readFileSync(path(name), 'utf8'),
    start: (given: Arguments) => spawn(process.execPath, listOf(given), { cwd: folder }),
    run: (given: Arguments, options: SpawnSyncOptions = {}) =>
      spawnSync(process.execPath, listOf(given), { cwd: folder, maxBuffer: 2 ** 26, ...options, encoding: 'utf8' }),
  };
}
