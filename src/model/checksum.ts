/** MurmurHash3 (x86, 32 bits, seed 0) of whole little-endian words. It finds damage; it is no signature. */
export function checksum(words: Int32Array): number {
  let hash = 0;
  for (let index = 0; index < words.length; index++) {
    const word = Math.imul(words[index], 0xcc9e2d51);
    hash ^= Math.imul((word << 15) | (word >>> 17), 0x1b873593);
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  hash ^= words.byteLength;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
