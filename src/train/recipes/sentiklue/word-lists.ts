/** SentiKLUE reads every lexicon as lists of positive and negative words. */

import type { PartsReader } from '../../../base/parts.js';
import type { Lexicon } from '../../../lexicon/lexicon.js';
import { MOST_LISTS } from '../../../recipes/sentiklue/dictionary.js';
import { NormalText } from '../../../recipes/sentiklue/normal-text.js';
import { lowerByte } from '../../../text/bytes.js';
import { MENTION } from '../../../text/kinds.js';
import { MAX_TEXT_LENGTH } from '../../../text/limits.js';
import { scan } from '../../../text/tokens.js';

const LIST_KINDS = ['words', 'hashtags', 'emoticons'] as const;

export interface WordList {
  /** The name of the lexicon that it was cut from. */
  name: string;
  licence?: string;
  kind: (typeof LIST_KINDS)[number];
  /** Spelt as in a `NormalText`. */
  positive: string[];
  negative: string[];
}

const PAPER_CUTOFFS: [name: RegExp, cutoffs: number[]][] = [
  [/sentiwords/i, [0.3, 0.1]],
  [/sentiment140|twitter-pmi/i, [1]],
  [/nrc-?hashtag/i, [0.8]],
];
/** Fewer hashtags than this stay with their lexicon's words. */
const FEWEST_HASHTAGS = 50;
const PLAIN_WORD = /^#?[a-z]{1,31}$/;

const text = new NormalText();
const decoder = new TextDecoder();

/** Undefined for an entry that no token can match: one of several tokens, or an address. */
function normalEntry(entry: string): string | undefined {
  if (PLAIN_WORD.test(entry)) return entry;
  if (entry.length > MAX_TEXT_LENGTH) return undefined;
  const tokens = scan(entry);
  if (tokens.count !== 1 || tokens.kind(0) >= MENTION) return undefined;
  const { bytes, length } = text.write(tokens, 0, 1);
  return decoder.decode(bytes.subarray(1, length - 1).map(lowerByte));
}

/** Entries that share a spelling, as `:)` and `:)))` do, vote on its polarity. */
export function listOf(lexicon: Lexicon, kind: WordList['kind'], cutoff = 0): WordList {
  const votes = new Map<string, number>();
  for (const [entry, score] of lexicon.scores) {
    const word = Math.abs(score) >= cutoff ? normalEntry(entry) : undefined;
    if (word) votes.set(word, (votes.get(word) ?? 0) + Math.sign(score));
  }
  const withSign = (sign: number): string[] => [...votes.keys()].filter((word) => sign * (votes.get(word) ?? 0) > 0);
  return { name: lexicon.name, licence: lexicon.licence, kind, positive: withSign(1), negative: withSign(-1) };
}

function splitOffHashtags(list: WordList): WordList[] {
  const [words, hashtags] = [false, true].map((wanted): WordList => {
    const isWanted = (word: string): boolean => word.startsWith('#') === wanted;
    const kind = wanted ? 'hashtags' : 'words';
    return { ...list, kind, positive: list.positive.filter(isWanted), negative: list.negative.filter(isWanted) };
  });
  return hashtags.positive.length + hashtags.negative.length < FEWEST_HASHTAGS ? [list] : [words, hashtags];
}

/** A lexicon's lists: one for each cut-off, and another for its hashtags. */
export function listsOf(lexicon: Lexicon, cutoffs?: number[]): WordList[] {
  const chosen = cutoffs ?? PAPER_CUTOFFS.find(([name]) => name.test(lexicon.name))?.[1] ?? [0];
  return chosen.flatMap((cutoff) => splitOffHashtags(listOf(lexicon, 'words', cutoff)));
}

/** Lists hold whole words, so an entry such as `abandon*` is replaced by those of `words` that it matches. */
export function expandWildcards(lexicon: Lexicon, words: readonly string[]): Lexicon {
  const matches = new Map(lexicon.prefixes);
  for (const word of words) {
    for (let length = 1; length < word.length; length++) {
      const score = lexicon.prefixes.get(word.slice(0, length));
      if (score !== undefined && !lexicon.prefixes.has(word)) matches.set(word, score);
    }
  }
  return { ...lexicon, scores: new Map([...matches, ...lexicon.scores]) };
}

/** The lists that a trained dictionary was made from. */
export function unpackLists(dictionary: PartsReader): WordList[] {
  const words = decoder.decode(dictionary.array('words', Uint8Array)).split('\n').slice(0, -1);
  const memberships = dictionary.array('memberships', Int32Array, words.length);
  const withBit = (bit: number): string[] => words.filter((_, word) => (memberships[word] >>> bit) & 1);
  return dictionary.sections('lists', MOST_LISTS).map((list, index) => ({
    name: list.string('name'),
    licence: list.has('licence') ? list.string('licence') : undefined,
    kind: list.choice('kind', LIST_KINDS),
    positive: withBit(2 * index),
    negative: withBit(2 * index + 1),
  }));
}
