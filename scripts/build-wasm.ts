/**
 * Compiles each kernel, `assembly/NAME.ts` or `assembly/train/NAME.ts`, to `generated/wasm/NAME.js`: a module whose
 * default export is the WebAssembly in base64. With `--no-emit` it only checks types.
 */
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const checkOnly = process.argv.includes('--no-emit');
const sources = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
const shared = sources.filter((file) => file.startsWith('lib/'));
const kernels = sources.filter((file) => !shared.includes(file)).map((file) => file.slice(0, -'.ts'.length));

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isCurrent(kernel: string): boolean {
  const inputs = ['asconfig.json', `assembly/${kernel}.ts`, ...shared.map((file) => `assembly/${file}`)];
  return inputs.every((input) => modified(input) < modified(`generated/wasm/${kernel}.js`));
}

function writeModule(kernel: string, wasm: Uint8Array): void {
  const path = `generated/wasm/${kernel}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.js`, `export default '${Buffer.from(wasm).toString('base64')}';\n`);
  writeFileSync(`${path}.d.ts`, 'declare const base64: string;\nexport default base64;\n');
}

async function compile(kernel: string): Promise<void> {
  const { default: asc } = await import('assemblyscript/asc');
  const output = checkOnly ? ['--noEmit'] : ['--outFile', 'kernel.wasm'];
  const { error } = await asc.main([`assembly/${kernel}.ts`, ...output], {
    stderr: process.stderr,
    writeFile: (_name, contents) => writeModule(kernel, contents as Uint8Array),
  });
  if (error) process.exitCode = 1;
}

for (const kernel of kernels) {
  if (checkOnly || !isCurrent(kernel)) await compile(kernel);
}
