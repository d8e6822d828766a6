/** Cloudflare Workers and Next's edge runtime. They compile no bytes, so this build imports each kernel as a module. */
import { gunzipSync } from 'fflate';
import { fromBase64 } from './browser.js';

export { fromBase64, isUtf8, readBytes, writeUtf8 } from './browser.js';

/** `scripts/kernel-files.ts` has put the import where the base64 was. */
export async function compileKernel({ compiled }: { compiled: WebAssembly.Module }): Promise<WebAssembly.Module> {
  // Next compiles it in another realm, and AssemblyScript's loader goes by `instanceof`.
  return Object.setPrototypeOf(compiled, WebAssembly.Module.prototype);
}

/** The host has compiled the kernels already. */
export async function requireWasmSimd(): Promise<void> {}

/** Next has no `DecompressionStream`, and a Worker may use no stream outside a request. */
export async function gunzipBase64(base64: string): Promise<Uint8Array> {
  return gunzipSync(fromBase64(base64));
}
