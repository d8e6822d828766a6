import { MODEL_MODULES } from '#generated/models/index';
import { fromBase64 } from '../base/base64.js';
import { DataError } from '../base/errors.js';
import type { ShippedName } from '../base/shipped.js';
import { requireWasmSimd } from './wasm-support.js';

export { fetchBytes as readBytes } from './fetch.js';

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
