/** Texts that are hard on a tokenizer, a cache or a clock. */
import type { Random } from '../../src/base/random.js';
import { MAX_TEXT_LENGTH } from '../../src/text/limits.js';

const PIECES = [
  ...' \t\r\n\0#@&;:.,!?\'"-_*/\\()[]<>=^$%+|~3890DOPxa',
  ...['\ud800', '\udc00', '\ufeff', '\ufe0f', '\u200d', '\u0301', '\u20e3', '\u202e', '\u00a0', '\u2019', '…'],
  ...['😀', '👍🏾', '🇩🇪', '❤️', '👨‍👩‍👧', '🏴󠁧󠁢󠁷󠁬󠁳󠁿', 'שלום', '東京', 'İ', 'ß', 'é', '__proto__', 'constructor'],
  ...['&amp;', '&lt;', '&#', '&#x1F600;', '&#0;', '&#55357;', '&#32;', '&nbsp;', '\\u', '\\u2019', '\\ud83d', '\\n'],
  ...['http://', 'www.', '.com', 'a@b.org', ':-)', '<3', 'o_O', '1,000', '12:30', '555-0100', 'U.S.', "n't", "'s"],
  ...[' not ', ' good ', ' awful ', ' lol ', ' RT ', ' the ', 'sooooo', 'lovin', 'NotHappy'],
  ...['<b>', '</p>', '<a href="é">', '<!--', '-->', '**', '](/', '𝗮', 'ａ', '\u0336'],
];

/** Mostly short, and now and then longer than a segment. */
export function awkwardText(random: Random): string {
  const piece = (): string => {
    const roll = random.next();
    if (roll < 0.05) return String.fromCodePoint(random.below(random.pick([0x100, 0x3000, 0x10000, 0x20000])));
    return random.pick(PIECES).repeat(roll < 0.1 ? random.below(random.pick([5, 80])) : 1);
  };
  return Array.from({ length: random.below(random.pick([4, 12, 12, 40, 200])) }, piece).join('');
}

/** Each is repeated to fill a message. */
export const UNITS = [
  ...['a', 'ab', 'aA', 'aaabbb', 'good', 'é', '東', '1', '1,', '1.', '1-', '1:', 'a1', '#', '#a', '@', '@a', 'a@'],
  ...['&', '&#', '&amp;', '&amp', '\\', '\\u00e9', 'a.', 'a-', "a'", 'a_', 'a/', 'a*', '*', '.', '!?', ':', ':)', '('],
  ...['<', '^_', '-', '$', '😀', '👍🏾', '😀\u200d', '🇩', '\u0301', 'a\u0301', '\ufe0f', '\ud800', '\0', ' ', '\n'],
  ...['http://', 'www.', 'a ', 'not good ', 'lol '],
  ...['<b>', '<a ', '<a b="', '<!--', '<style>', ' **a', ' _a', '[', '[a](', '\n```', '𝗮', 'a\u0336', '1️⃣'],
];

export function filledWith(unit: string, length = MAX_TEXT_LENGTH): string {
  return unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
}

const SYLLABLES = [...'bdfgklmnprstvzhj'].flatMap((consonant) => [...'aeio'].map((vowel) => consonant + vowel));

/** A word that no other number gives. */
function newWord(number: number): string {
  let word = 'q';
  for (let rest = number; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return word;
}

const OPENINGS = ['love ', 'hate ', 'see ', 'so #', 'hi @', 'the é', 'not Mc'];

export function messageWithNewWord(number: number): string {
  return OPENINGS[number % OPENINGS.length] + newWord(number);
}
