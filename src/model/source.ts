import { readBytes } from '#platform';
import { readShipped } from '#shipped';
import { DataError, describeType } from '../base/errors.js';
import { PartsReader } from '../base/parts.js';
import { isShipped, MODELS } from '../base/shipped.js';
import { decodeParts } from './format.js';

/** A shipped model's name, a file path, a URL, or a model file's bytes. */
export type ModelSource = string | URL | Uint8Array | ArrayBuffer;

/** The caller's own bytes are copied, so that they may be reused. */
async function bytesOf(source: ModelSource): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  if (isShipped(source)) return readShipped(source);
  if (typeof source !== 'string' && !(source instanceof URL)) {
    throw new TypeError(`a model is given by its name, a path, a URL or its bytes, not ${describeType(source)}`);
  }
  return readBytes(source).catch((cause: Error) => {
    if (/[./\\]/.test(String(source))) throw cause;
    throw new DataError(`${cause.message}; the shipped models are ${MODELS.join(', ')}`, { cause });
  });
}

/** Reads a model file and hands its parts to `open`. An error about the contents is made to name the file. */
export async function openModelFile<T>(source: ModelSource, open: (file: PartsReader) => T | Promise<T>): Promise<T> {
  const bytes = await bytesOf(source);
  try {
    return await open(new PartsReader(decodeParts(bytes)));
  } catch (cause) {
    const named = typeof source === 'string' || source instanceof URL;
    throw named && cause instanceof DataError ? new DataError(`${source}: ${cause.message}`, { cause }) : cause;
  }
}
