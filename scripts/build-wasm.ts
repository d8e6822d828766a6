/**
 * Checks and compiles each kernel, `assembly/NAME.ts` or `assembly/train/NAME.ts`, to `generated/wasm/NAME.js`: a module
 * whose default export is what `Kernel.compile` takes, typed with the kernel's functions, and whose other exports are the
 * kernel's constants. A `lib/` folder holds no kernel. A kernel is skipped if all that went into it is as it was.
 */

import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { instantiateSync } from '@assemblyscript/loader';
import { unlessFresh, writeModule } from './generated.js';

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

/** The numbers that a kernel exports: its shapes, which the host imports instead of repeating them. */
function shapesOf(wasm: Uint8Array<ArrayBuffer>, pages: number): Record<string, number> {
  const { exports } = instantiateSync(wasm, { env: { memory: new WebAssembly.Memory({ initial: pages }) } });
  const globals = Object.entries(exports).filter(([, value]) => value instanceof WebAssembly.Global);
  return Object.fromEntries(globals.map(([name, value]) => [name, Number(value)]));
}

async function compile(kernel: string): Promise<boolean> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const outputs: Record<string, Uint8Array | string> = {};
  const { error } = await asc.main([`assembly/${kernel}.ts`, '--outFile', 'kernel.wasm', '--bindings', 'raw'], {
    stderr: process.stderr,
    writeFile: (name, contents) => void Object.assign(outputs, { [posix.basename(name)]: contents }),
  });
  if (error) return false;
  const wasm = new Uint8Array(outputs['kernel.wasm'] as Uint8Array);
  const staticPages = binaryen.readBinary(wasm).getMemoryInfo().initial;
  const path = `generated/wasm/${kernel}`;
  const type = '{ base64: string; staticPages: number; exports?: typeof __AdaptedExports }';
  writeModule(path, { base64: Buffer.from(wasm).toString('base64'), staticPages }, type);
  appendFileSync(`${path}.d.ts`, outputs['kernel.d.ts']);
  for (const [name, value] of Object.entries(shapesOf(wasm, staticPages))) {
    appendFileSync(`${path}.js`, `export const ${name} = ${value};\n`);
    appendFileSync(`${path}.d.ts`, `export const ${name}: number;\n`);
  }
  return true;
}

for (const kernel of kernels) {
  await unlessFresh(`generated/wasm/${kernel}`, [...TOOLING, ...sourcesOf(kernel)], () => compile(kernel));
}
