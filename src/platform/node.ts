import { DataError } from '../base/errors.js';
import { fetchBytes } from './fetch.js';

export { writeUtf8 } from './utf8.js';
export { compileKernel, requireWasmSimd } from './wasm-support.js';

// An `import` would load all that these modules offer, streams too, which takes longer than reading a model.
const fs = process.getBuiltinModule('node:fs');
export const { isUtf8 } = process.getBuiltinModule('node:buffer');

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64(base64);
}

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
};

/** Turns the system's error on reading `location` into one line for the user. */
export function readFault(location: string | URL, cause: NodeJS.ErrnoException): DataError {
  return new DataError(`cannot read ${location}: ${READ_FAULTS[cause.code ?? ''] ?? cause.message}`, { cause });
}

/** Reads a file path, a `file:` URL or an HTTP URL. A file that is known to be small is read sooner `atOnce`. */
export async function readBytes(location: string | URL, atOnce = false): Promise<Uint8Array> {
  if (/^https?:\/\//i.test(String(location))) return fetchBytes(location);
  try {
    const file = /^file:\/\//i.test(String(location)) ? new URL(location) : location;
    return atOnce ? fs.readFileSync(file) : await fs.promises.readFile(file);
  } catch (cause) {
    throw readFault(location, cause as NodeJS.ErrnoException);
  }
}

export async function gunzipBase64(base64: string): Promise<Uint8Array> {
  // Most programs never get here, and are spared the time that zlib takes to load.
  const { gunzipSync } = process.getBuiltinModule('node:zlib');
  // A piece of `accurate` then fits one chunk, and is not copied again.
  return gunzipSync(fromBase64(base64), { chunkSize: 2 ** 20 });
}
