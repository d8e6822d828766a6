/**
 * Reads and hashes words four bytes at a time. A word's head is its first twelve bytes, as three numbers padded with
 * zeros; nearly every word fits in its head. `caseBits` is `IGNORE_CASE` or 0.
 */
export const HEAD_BYTES = 12;
/** The length in a key of every word that is longer than its head. */
export const LONG = HEAD_BYTES + 1;
export const LENGTH_BITS = 4;
export const LENGTH_MASK = (1 << LENGTH_BITS) - 1;
export const IGNORE_CASE = 0x20202020;

/** `MASKS[4 * length + part]` keeps what a head of `length` bytes has in that one of its three numbers. */
const MASKS = Int32Array.from({ length: 4 * (LONG + 1) }, (_, index) => {
  const bytes = (index >> 2) - 4 * (index & 3);
  return bytes >= 4 ? -1 : (1 << (8 * Math.max(bytes, 0))) - 1;
});

/** Unknown to whoever writes the texts, so that they cannot pile words on one slot. No result depends on it. */
const SEED = (Math.random() * 2 ** 30) | 0;

/** Lower-cases the ASCII letters among four bytes at once. */
function fold(bytes: number, caseBits: number): number {
  const low = bytes & 0x7f7f7f7f;
  return bytes | (((((low + 0x3f3f3f3f) ^ (low + 0x25252525)) & ~bytes) >> 2) & caseBits);
}

/** Writes a word's key to `keys`, from `at`: the head, then its hash above the length. */
export function writeKey(
  view: DataView,
  start: number,
  length: number,
  caseBits: number,
  keys: Int32Array,
  at: number,
): void {
  const excess = length - LONG;
  const size = LONG + (excess & (excess >> 31));
  const first = fold(view.getInt32(start, true) & MASKS[size << 2], caseBits);
  const second = fold(view.getInt32((start + 4) | 0, true) & MASKS[(size << 2) | 1], caseBits);
  const third = fold(view.getInt32((start + 8) | 0, true) & MASKS[(size << 2) | 2], caseBits);
  keys[at] = first;
  keys[at | 1] = second;
  keys[at | 2] = third;
  keys[at | 3] = (mix(mix(SEED, first) ^ Math.imul(third, 0x2545f491), second) << LENGTH_BITS) | size;
}

/** Up to four bytes from `position`, stopping at `end`. */
export function chunkAt(view: DataView, position: number, end: number, caseBits: number): number {
  return fold(view.getInt32(position, true) & MASKS[Math.max(Math.min(end - position, 4), 0) << 2], caseBits);
}

function mix(hash: number, bytes: number): number {
  const product = Math.imul(hash ^ bytes, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The key of a word that is longer than its head, from its head's key. */
export function keyWithTail(headKey: number, view: DataView, start: number, end: number, caseBits: number): number {
  let hash = headKey;
  for (let position = start + HEAD_BYTES; position < end; position += 4) {
    hash = mix(hash, chunkAt(view, position, end, caseBits));
  }
  return (hash << LENGTH_BITS) | LONG;
}
