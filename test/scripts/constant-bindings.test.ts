import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import { constantBindings } from '../../scripts/constant-bindings.js';

/** Bundles `main` and `other` as two entries, and returns the path of the first. */
async function bundled(main, other = '', format = 'esm') {
  const cwd = mkdtempSync(join(tmpdir(), 'sentiwasm-bindings-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ type: format === 'esm' ? 'module' : 'commonjs' }));
  writeFileSync(join(cwd, 'main.mjs'), main);
  writeFileSync(join(cwd, 'other.mjs'), other);
  const input = ['main.mjs', 'other.mjs'];
  const output = { dir: cwd, format, strict: true };
  await build({ cwd, input, external: /outside/, plugins: [constantBindings], output });
  return join(cwd, 'main.js');
}

function printed(file) {
  return execFileSync(process.execPath, [file], { encoding: 'utf8' }).trim();
}

test('functions and imports become constants, and a function may still be called above its declaration', async () => {
  const file = await bundled(
    `#!/usr/bin/env node
    import { double } from './other.mjs';
    console.log(quadruple(1) + quadruple(2));
    function quadruple(n) { return double(double(n)); }`,
    'export function double(n) { return 2 * n; }',
  );
  expect(readFileSync(file, 'utf8')).toMatch(/^#!.*const double = double\$in;.*const quadruple = function/s);
  expect(printed(file)).toBe('12');
});

test('a CommonJS chunk stays strict', async () => {
  const main = 'function self() { return this; } console.log(typeof self());';
  expect(printed(await bundled(main, '', 'cjs'))).toBe('undefined');
});

test.each(['thing', '* as thing', 'thing, { part }'])('"import %s" of a chunk fails the build', async (clause) => {
  const main = `import ${clause} from './outside.js'; console.log(thing, typeof part);`;
  await expect(bundled(main)).rejects.toThrow(/only named imports/);
});

test('an exported let fails the build', async () => {
  const main = 'export let count = 0; export function add() { count++; }';
  await expect(bundled(main)).rejects.toThrow(/count is an exported let/);
});
