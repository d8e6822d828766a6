/**
 * Tells English from other languages. A weight for each whole token shows nearly all English to be so, at the price of
 * one look-up a token. Any other text is weighed by its spelling.
 */
import { fromBase64 } from '#platform';
import { MAX_TEXT_LENGTH } from '../limits.js';
import { scan, type Tokens } from '../tokens.js';
import { GRAMS, isInOtherScript, SCRIPT_WEIGHTS, shareOf, slotOfToken, writeGrams } from './grams.js';
import { GRAM_WEIGHTS, PLAINLY_ENGLISH, THRESHOLD, TOKEN_WEIGHTS } from './learned.js';

/** English collections hold a few texts in other languages, or that seem to be. */
const STRAY_SHARE = 0.02;
const ENTRIES_READ_TOGETHER = 8;

export const tokenWeights = new Int8Array(fromBase64(TOKEN_WEIGHTS).buffer);
/** Left as a string, a byte to a character: they are seldom read, and copying them would slow the start. */
const gramWeights = atob(GRAM_WEIGHTS);

/** The sum of the tokens' own weights. The default model's kernel finds the same sum on its way. */
export function foreignnessOf(tokens: Tokens, first: number, end: number): number {
  let total = 0;
  for (let index = first; index < end; index++) {
    total = (total + tokenWeights[slotOfToken(tokens, index)] + SCRIPT_WEIGHTS[tokens.bytes[tokens.start(index)]]) | 0;
  }
  return total;
}

/** Whether the tokens from `first` up to `end` are English. Where they give too little to go by, they count as English. */
export function isEnglish(
  tokens: Tokens,
  first = 0,
  end = tokens.count,
  foreignness = foreignnessOf(tokens, first, end),
): boolean {
  return foreignness <= PLAINLY_ENGLISH || !isSpeltAsForeign(tokens, first, end);
}

/** Whether a model that learns from these texts learns no other language. */
export function areEnglish(texts: readonly string[]): boolean {
  return texts.filter((text) => !isEnglish(scan(text))).length <= STRAY_SHARE * texts.length;
}

/** Whether a word list is English. An entry alone is too short to tell, so several are read together. */
export function isEnglishList(entries: readonly string[]): boolean {
  const lines = Array.from({ length: Math.ceil(entries.length / ENTRIES_READ_TOGETHER) }, (_, line) =>
    entries.slice(line * ENTRIES_READ_TOGETHER, (line + 1) * ENTRIES_READ_TOGETHER).join(' '),
  );
  return areEnglish(lines.map((line) => line.slice(0, MAX_TEXT_LENGTH)));
}

function isSpeltAsForeign(tokens: Tokens, first: number, end: number): boolean {
  let total = 0;
  let words = 0;
  for (let index = first; index < end; index++) {
    const share = shareOf(tokens, index, first);
    if (isInOtherScript(tokens, index)) total += (tokens.end(index) - tokens.start(index)) * THRESHOLD;
    else if (share > 0) total += share * weightOf(writeGrams(tokens, index));
    words += Math.sign(share);
  }
  // English has borrowed many a word, so one alone must be twice as foreign.
  return total > (words === 1 ? 2 * THRESHOLD : THRESHOLD);
}

function weightOf(gramCount: number): number {
  let sum = 0;
  for (let gram = 0; gram < gramCount; gram++) sum += (gramWeights.charCodeAt(GRAMS[gram]) << 24) >> 24;
  return sum;
}
