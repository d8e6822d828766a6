import { DataError } from './errors.js';

/**
 * @throws DataError if the bytes are not in that encoding.
 * @throws RangeError if no encoding has that name.
 */
export function decodeStrictly(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no curly quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (cause) {
    throw new DataError(`not ${decoder.encoding} text`, { cause });
  }
}
