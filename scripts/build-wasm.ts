/**
 * Compiles each kernel, `assembly/NAME.ts` or `assembly/train/NAME.ts`, to `generated/wasm/NAME.js`: a module whose
 * default export is the WebAssembly in base64. With `--no-emit` it only checks types.
 */
import { readdirSync } from 'node:fs';
import { isNewerThan, writeBinaryModule } from './generated.js';

const checkOnly = process.argv.includes('--no-emit');
const sources = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
const shared = sources.filter((file) => file.startsWith('lib/'));
const kernels = sources.filter((file) => !shared.includes(file)).map((file) => file.slice(0, -'.ts'.length));

function isCurrent(kernel: string): boolean {
  const inputs = ['asconfig.json', `assembly/${kernel}.ts`, ...shared.map((file) => `assembly/${file}`)];
  return isNewerThan(`generated/wasm/${kernel}.js`, inputs);
}

async function compile(kernel: string): Promise<void> {
  const { default: asc } = await import('assemblyscript/asc');
  const output = checkOnly ? ['--noEmit'] : ['--outFile', 'kernel.wasm'];
  const { error } = await asc.main([`assembly/${kernel}.ts`, ...output], {
    stderr: process.stderr,
    writeFile: (_name, contents) => writeBinaryModule(`generated/wasm/${kernel}`, contents as Uint8Array),
  });
  if (error) process.exitCode = 1;
}

for (const kernel of kernels) {
  if (checkOnly || !isCurrent(kernel)) await compile(kernel);
}
