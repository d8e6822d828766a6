import { fromBase64 } from '#platform';
import { UsageError } from '../base/errors.js';

/** `(module)` */
const EMPTY_MODULE = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00);

/** `(module (func (result v128) (i8x16.splat (i32.const 0))))` */
const SIMD_MODULE = Uint8Array.of(
  ...EMPTY_MODULE,
  ...[0x01, 0x05, 0x01, 0x60, 0x00, 0x01, 0x7b],
  ...[0x03, 0x02, 0x01, 0x00],
  ...[0x0a, 0x08, 0x01, 0x06, 0x00, 0x41, 0x00, 0xfd, 0x0f, 0x0b],
);

const SWITCHED_OFF =
  'sentiwasm needs WebAssembly, which is switched off here: run without --jitless, or exempt this site from ' +
  "the browser's lockdown or enhanced security mode";
const BLOCKED =
  "sentiwasm may not compile WebAssembly here. In a page, the Content-Security-Policy needs 'wasm-unsafe-eval' in its " +
  "script-src. On an edge runtime, import 'sentiwasm' and bundle with the condition workerd or edge-light";
const NO_SIMD =
  'sentiwasm needs WebAssembly SIMD, which this browser or processor lacks: use Chrome 115, Firefox 115, ' +
  'Safari 16.4, Node 26 or later, on a processor with SSE4.1 or NEON';

async function requireCompiles(module: Uint8Array<ArrayBuffer>, message: string): Promise<void> {
  try {
    await WebAssembly.compile(module);
  } catch (cause) {
    throw new UsageError(message, { cause });
  }
}

/** Names the cause and the cure if the kernels cannot run here. Engines give the same `CompileError` for each cause. */
export async function requireWasmSimd(): Promise<void> {
  if (typeof WebAssembly === 'undefined') throw new UsageError(SWITCHED_OFF);
  await requireCompiles(EMPTY_MODULE, BLOCKED);
  await requireCompiles(SIMD_MODULE, NO_SIMD);
}

export async function compileKernel({ base64 }: { base64: string }): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(fromBase64(base64));
  } catch (cause) {
    await requireWasmSimd();
    throw cause;
  }
}
