/**
 * Checks and compiles each kernel, `assembly/NAME.ts` or `assembly/train/NAME.ts`, to `generated/wasm/NAME.js`: a module
 * whose default export is what `Kernel.compile` takes. A `lib/` folder holds no kernel. A kernel is skipped if all that
 * went into it is as it was.
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { digestOf, writeModule } from './generated.js';

const TOOLING = ['asconfig.json', 'node_modules/assemblyscript/package.json', 'scripts/build-wasm.ts'];

const kernels = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !file.split('/').includes('lib'))
  .map((file) => file.slice(0, -'.ts'.length));

/** The kernel's file and those that it imports, directly or not. One that is missing is left for the compiler to name. */
function sourcesOf(kernel: string): string[] {
  const reached = new Set([`assembly/${kernel}.ts`]);
  for (const file of reached) {
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/from '(\.[^']*)'/g)) {
      const path = posix.join(posix.dirname(file), specifier);
      for (const imported of [`${path}.ts`, `${path}/index.ts`].filter(existsSync)) reached.add(imported);
    }
  }
  return [...reached];
}

async function compile(kernel: string): Promise<boolean> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const write = (wasm: Uint8Array): void => {
    const value = {
      base64: Buffer.from(wasm).toString('base64'),
      staticPages: binaryen.readBinary(wasm).getMemoryInfo().initial,
    };
    writeModule(`generated/wasm/${kernel}`, value, '{ base64: string; staticPages: number }');
  };
  const { error } = await asc.main([`assembly/${kernel}.ts`, '--outFile', 'kernel.wasm'], {
    stderr: process.stderr,
    writeFile: (_name, contents) => write(contents as Uint8Array),
  });
  return !error;
}

for (const kernel of kernels) {
  const digest = digestOf([...TOOLING, ...sourcesOf(kernel)]);
  const stamp = `generated/wasm/${kernel}.digest`;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) continue;
  if (await compile(kernel)) writeFileSync(stamp, digest);
  else process.exitCode = 1;
}
