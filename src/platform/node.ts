import { readFile } from 'node:fs/promises';
import { DataError } from '../base/errors.js';
import { fetchBytes } from './fetch.js';

export { isUtf8 } from 'node:buffer';
export { writeUtf8 } from './utf8.js';
export { compileKernel, requireWasmSimd } from './wasm-support.js';

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
};

/** Turns the system's error on reading `location` into one line for the user. */
export function readFault(location: string | URL, cause: NodeJS.ErrnoException): DataError {
  return new DataError(`cannot read ${location}: ${READ_FAULTS[cause.code ?? ''] ?? cause.message}`, { cause });
}

/** Reads a file path, a `file:` URL or an HTTP URL. */
export async function readBytes(location: string | URL): Promise<Uint8Array> {
  if (/^https?:\/\//i.test(String(location))) return fetchBytes(location);
  try {
    return await readFile(/^file:\/\//i.test(String(location)) ? new URL(location) : location);
  } catch (cause) {
    throw readFault(location, cause as NodeJS.ErrnoException);
  }
}

export async function gunzipBase64(base64: string): Promise<Uint8Array> {
  // Most programs never get here, and are spared the time that zlib takes to load.
  const { gunzipSync } = await import('node:zlib');
  // A piece of `accurate` then fits one chunk, and is not copied again.
  return gunzipSync(Buffer.from(base64, 'base64'), { chunkSize: 2 ** 20 });
}
