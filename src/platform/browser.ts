import { MODEL_MODULES } from '#generated/models/index';
import { fromBase64 } from '../base/base64.js';
import { DataError } from '../base/errors.js';
import type { ShippedName } from '../base/shipped.js';
import { writeUtf8 as encodeInto } from './utf8.js';
import { requireWasmSimd } from './wasm-support.js';

export { fetchBytes as readBytes } from './fetch.js';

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

/** A shipped model is a module of its own, since a dynamic import is the one reference that every bundler follows. */
export async function readShipped(name: ShippedName): Promise<Uint8Array> {
  // A page that cannot run the model should not download it.
  await requireWasmSimd();
  const { default: gzipped } = await MODEL_MODULES[name]().catch((cause: Error) => {
    throw new DataError(`cannot fetch the ${name} model: ${cause.message}`, { cause });
  });
  const bytes = new Blob([fromBase64(gzipped)]).stream().pipeThrough(new DecompressionStream('gzip'));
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
