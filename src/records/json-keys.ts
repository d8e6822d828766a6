import { ByteBuffer } from './byte-buffer.js';
import { nameKey } from './columns.js';

const SLOTS = 1024;
const LONGEST_KEPT = 256;

/** A key of a JSON object. */
export interface Key {
  name: string;
  /** The name by `nameKey`. */
  loose: string;
  /** As written, with its quotes. */
  spelling: ByteBuffer;
}

function keyOf(spelling: ByteBuffer): Key {
  const name = JSON.parse(spelling.text());
  return { name, loose: nameKey(name), spelling };
}

/** A bare string is a message with no other field. */
export const TEXT_KEY = keyOf(ByteBuffer.of('"text"'));

/** Records repeat their keys, so a key is decoded only when it is not the last one that its slot has seen. */
const known = new Array<Key>(SLOTS).fill(TEXT_KEY);

/** The key that a valid string spells, from its opening quote at `start` up to `end`. */
export function keyAt({ bytes }: ByteBuffer, start: number, end: number): Key {
  const slot = (end - start + 7 * bytes[start + 1] + 37 * bytes[(start + end) >> 1] + 101 * bytes[end - 2]) % SLOTS;
  if (isSpelt(known[slot].spelling, bytes, start, end)) return known[slot];
  const key = keyOf(ByteBuffer.of(bytes.subarray(start, end)));
  if (end - start <= LONGEST_KEPT) known[slot] = key;
  return key;
}

function isSpelt(spelling: ByteBuffer, bytes: Uint8Array, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  const expected = spelling.bytes;
  for (let at = start + 1; at < end - 1; at++) if (bytes[at] !== expected[at - start]) return false;
  return true;
}
