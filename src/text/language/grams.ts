/** What the language detector sees of a word, when it learns and when it judges. */
import { TOKEN_BITS } from '#generated/wasm/network';
import { BLANK } from '../ascii.js';
import { isUpperByte } from '../bytes.js';
import { HASHTAG, MENTION, WORD } from '../kinds.js';
import type { Tokens } from '../tokens.js';
import { chunkAt, IGNORE_CASE } from '../words/word-keys.js';

const GRAM_BITS = 15;
export const GRAM_COUNT = 2 ** GRAM_BITS;
export const TOKEN_SLOTS = 2 ** TOKEN_BITS;
const LONGEST_WORD = 20;
/** In UTF-8, the Greek letters start with this byte, and those of later scripts with greater ones. */
const FIRST_BYTE_PAST_LATIN = 0xce;
/**
 * By first byte: more than any weight, for the letters from Greek to Korean, but not for the signs that lie among them. It
 * keeps a word in another script from passing for the English one that shares its slot.
 */
export const SCRIPT_WEIGHTS = new Uint8Array(256).fill(255, FIRST_BYTE_PAST_LATIN, 0xee).fill(0, 0xe2, 0xe3);

/** What `writeGrams` last wrote. */
export const GRAMS = new Int32Array(2 * LONGEST_WORD + 3);

/** Hashes the first eight bytes of a token, in lower case. An address has none. */
export function slotOfToken(tokens: Tokens, index: number): number {
  if (tokens.kind(index) >= MENTION) return 0;
  const first = chunkAt(tokens.view, tokens.start(index), tokens.end(index), IGNORE_CASE);
  const second = chunkAt(tokens.view, tokens.start(index) + 4, tokens.end(index), IGNORE_CASE);
  return (Math.imul(first, 0x9e3779b1) + Math.imul(second, 0x2545f491)) >>> (32 - TOKEN_BITS);
}

function slotOf(bits: number): number {
  return Math.imul(bits ^ (bits >> 13), 0x9e3779b1) >>> (32 - GRAM_BITS);
}

/** Hashes the word's runs of two and of four bytes, with a blank at each end, and the whole word. Returns how many. */
export function writeGrams(tokens: Tokens, index: number): number {
  const { bytes } = tokens;
  const start = tokens.start(index) + (tokens.kind(index) === HASHTAG ? 1 : 0);
  const end = Math.min(tokens.end(index), start + LONGEST_WORD);
  let window = BLANK;
  let word = 0;
  let count = 0;
  for (let position = start; position <= end; position++) {
    window = (window << 8) | (position < end ? bytes[position] | 0x20 : BLANK);
    word = Math.imul(word ^ window, 0x2545f491);
    GRAMS[count++] = slotOf(window);
    GRAMS[count++] = slotOf(window << 16);
  }
  GRAMS[count++] = slotOf(word);
  return count;
}

export function isInOtherScript(tokens: Tokens, index: number): boolean {
  return tokens.kind(index) === WORD && tokens.bytes[tokens.start(index)] >= FIRST_BYTE_PAST_LATIN;
}

/** How much a token's grams count. A hashtag, or a word with a capital, may be a name, which any language can hold. */
export function shareOf(tokens: Tokens, index: number, first: number): number {
  const { bytes } = tokens;
  const start = tokens.start(index);
  if (tokens.kind(index) !== WORD) return tokens.kind(index) === HASHTAG ? 1 : 0;
  // Two accented letters at the start are mostly the remains of a wrong encoding.
  if (bytes[start] & bytes[start + 2] & 0x80) return 0;
  if (!isUpperByte(bytes[start]) || isUpperByte(bytes[start + 1])) return 4;
  return index === first ? 3 : 2;
}
