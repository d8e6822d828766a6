import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** The Emscripten module of libsvm-wasm. The heap's views are replaced whenever it grows. */
export interface LibsvmModule {
  HEAP32: Int32Array;
  HEAPF64: Float64Array;
  _malloc(bytes: number): number;
  _make_param(...fields: number[]): number;
  _train_model(problem: number, parameters: number): number;
}

/** A grid search makes hundreds of instances, and compiling for each would take longer than a small fit. */
let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * A LIBSVM with a heap of its own, which is freed with it. The package's public wrapper takes only dense rows, so
 * this goes to the module beneath it.
 */
export async function instantiateLibsvm(): Promise<LibsvmModule> {
  const require = createRequire(import.meta.url);
  compiled ??= readFile(require.resolve('libsvm-wasm/dist/libsvm.wasm')).then(WebAssembly.compile);
  const module = await compiled;
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void =>
    receive(new WebAssembly.Instance(module, imports));
  const listeners = process.listeners('unhandledRejection');
  const ready = require('libsvm-wasm/dist/libsvm.js')({ instantiateWasm, print: () => {} });
  // It adds a listener that would override the application's handling of rejections, and keep the heap alive.
  for (const listener of process.listeners('unhandledRejection')) {
    if (!listeners.includes(listener)) process.off('unhandledRejection', listener);
  }
  return ready;
}
