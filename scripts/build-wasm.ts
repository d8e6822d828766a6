/**
 * Compiles each kernel, `assembly/NAME.ts` or `assembly/train/NAME.ts`, to `generated/wasm/NAME.js`: a module whose
 * default export is what `Kernel.compile` takes. A `lib/` folder holds no kernel.
 * With `--no-emit` it only checks types.
 */
import { readdirSync } from 'node:fs';
import { isNewerThan, writeModule } from './generated.js';

const checkOnly = process.argv.includes('--no-emit');
const sources = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
const shared = sources.filter((file) => file.split('/').includes('lib'));
const kernels = sources.filter((file) => !shared.includes(file)).map((file) => file.slice(0, -'.ts'.length));

function isCurrent(kernel: string): boolean {
  const inputs = ['asconfig.json', `assembly/${kernel}.ts`, ...shared.map((file) => `assembly/${file}`)];
  return isNewerThan(`generated/wasm/${kernel}.js`, inputs);
}

async function compile(kernel: string): Promise<void> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const write = (wasm: Uint8Array): void => {
    const value = {
      base64: Buffer.from(wasm).toString('base64'),
      staticPages: binaryen.readBinary(wasm).getMemoryInfo().initial,
    };
    writeModule(`generated/wasm/${kernel}`, value, '{ base64: string; staticPages: number }');
  };
  const output = checkOnly ? ['--noEmit'] : ['--outFile', 'kernel.wasm'];
  const { error } = await asc.main([`assembly/${kernel}.ts`, ...output], {
    stderr: process.stderr,
    writeFile: (_name, contents) => write(contents as Uint8Array),
  });
  if (error) process.exitCode = 1;
}

for (const kernel of kernels) {
  if (checkOnly || !isCurrent(kernel)) await compile(kernel);
}
