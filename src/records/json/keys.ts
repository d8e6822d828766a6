import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { nameKey } from '../layout/columns.js';

const SLOTS = 1024;
const LONGEST_KEPT = 256;

/** A key of a JSON object. */
export interface Key {
  name: string;
  /** The name by `nameKey`. */
  loose: string;
}

/** A bare string is a message with no other field. */
export const TEXT_KEY: Key = { name: 'text', loose: 'text' };

/** Records repeat their keys, so a key is decoded only when it is not the last one that its slot has seen. */
const known = new Array<Key>(SLOTS).fill(TEXT_KEY);
/** Each known key as it was written, with its quotes. */
const spellings = new Array<Uint8Array>(SLOTS).fill(new Uint8Array());

/** The key that a valid string spells, from its opening quote at `start` up to `end`. */
export function keyAt(source: ByteBuffer, start: number, end: number): Key {
  const { bytes } = source;
  const slot = (end - start + 7 * bytes[start + 1] + 37 * bytes[(start + end) >> 1] + 101 * bytes[end - 2]) % SLOTS;
  if (isSpelt(spellings[slot], bytes, start, end)) return known[slot];
  const name = JSON.parse(source.text(start, end));
  const key = { name, loose: nameKey(name) };
  if (end - start > LONGEST_KEPT) return key;
  spellings[slot] = bytes.slice(start, end);
  known[slot] = key;
  return key;
}

function isSpelt(spelling: Uint8Array, bytes: Uint8Array, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = start + 1; at < end - 1; at++) if (bytes[at] !== spelling[at - start]) return false;
  return true;
}
