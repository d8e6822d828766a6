import { writeUtf8 as encodeInto } from './utf8.js';

export { fetchBytes as readBytes } from './fetch.js';
export { compileKernel, requireWasmSimd } from './wasm-support.js';

const LAST_ASCII = 0x7f;
const LONGEST_COPIED = 256;

/** In a browser, the call of `encodeInto` costs more than copying a short ASCII text. */
export function writeUtf8(text: string, bytes: Uint8Array): number {
  const { length } = text;
  if (length > LONGEST_COPIED) return encodeInto(text, bytes);
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > LAST_ASCII) return encodeInto(text, bytes);
    bytes[index] = unit;
  }
  return length;
}

/** Decodes the base64 in which the build inlines binary files. `Uint8Array.fromBase64` needs Chrome 140. */
export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function gunzipBase64(base64: string): Promise<Uint8Array> {
  const bytes = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(bytes).arrayBuffer());
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
