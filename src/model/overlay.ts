import { describeType } from '../base/errors.js';
import type { Parts, PartsReader } from '../base/parts.js';
import { HASHTAG } from '../text/kinds.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { scan, scanRewritten, type Tokens } from '../text/tokens.js';
import { TokenCache } from '../text/words/token-cache.js';
import { WordTable } from '../text/words/word-table.js';
import { type Replacement, Rewriting } from './rewriting.js';

/** Scores by word or phrase: 0 is neutral, ±1 is plainly good or bad, and ±2 or beyond is strongly so. */
export type UserLexicon = Readonly<Record<string, number>> | ReadonlyMap<string, number>;

export const NEUTRAL_STAND_IN = 'that';
const MOST_WORDS_IN_ENTRY = 8;
const LARGEST_SCORE = 1e6;

interface Node {
  standIn?: string;
  next: Map<number, Node>;
}

function standInFor(score: number): string {
  const strength = Math.abs(score);
  if (strength === 0) return NEUTRAL_STAND_IN;
  if (strength < 0.5) return score > 0 ? 'decent' : 'mediocre';
  if (strength < 2) return score > 0 ? 'great' : 'bad';
  return score > 0 ? 'wonderful' : 'horrible';
}

function isAscii({ bytes }: Tokens, start: number, end: number): boolean {
  let position = start;
  while (position < end && bytes[position] < 0x80) position++;
  return position === end;
}

/** The form of a token that entries match: lower case, with no variation selector. */
function keyOf(tokens: Tokens, index: number): string {
  return tokens.spelling(index).toLowerCase().replaceAll('\ufe0f', '');
}

/**
 * A user's word list. Each entry is read as a common word of the same strength, which the model knows well. That
 * replaces whatever it thought of the entry, and "not laggy" is negated just as "not bad" is.
 */
export class Overlay {
  private readonly words = new WordTable({ ignoreCase: true });
  private readonly foreignIds = new TokenCache((tokens, index) => this.foreignId(tokens, index));
  private readonly root: Node = { next: new Map() };
  private readonly entries: string[];
  private readonly scores: Float64Array;

  constructor(parts: PartsReader) {
    this.entries = parts.strings('entries');
    this.scores = parts.array('scores', Float64Array, this.entries.length);
    for (const [index, entry] of this.entries.entries()) {
      parts.check(isEntry(entry), 'entries', 'holds one with no words, or too many');
      this.insert(scan(entry)).standIn = standInFor(this.scores[index]);
    }
  }

  /** The parts of an overlay that has the entries of `earlier`, and those of `lexicon` over them. */
  static partsFor(lexicon: UserLexicon, earlier?: Overlay): Parts {
    if (typeof lexicon !== 'object' || lexicon === null || Array.isArray(lexicon)) {
      throw new TypeError(`a lexicon is an object or a Map of words and scores, not ${describeType(lexicon)}`);
    }
    const entries = [...(earlier?.entries ?? [])];
    const scores = [...(earlier?.scores ?? [])];
    for (const [entry, score] of lexicon instanceof Map ? lexicon : Object.entries(lexicon)) {
      if (!Number.isFinite(score)) throw new TypeError(`the score of ${JSON.stringify(entry)} is not a finite number`);
      if (!isEntry(entry)) {
        throw new RangeError(`the entry ${JSON.stringify(entry)} must have from 1 to ${MOST_WORDS_IN_ENTRY} words`);
      }
      entries.push(entry);
      scores.push(Math.max(-LARGEST_SCORE, Math.min(score, LARGEST_SCORE)));
    }
    return { entries, scores: Float64Array.from(scores) };
  }

  /** Scans `text` as the model is to read it. */
  scan(text: string): Tokens {
    const tokens = scan(text);
    const rewritten = this.rewrite(text, tokens);
    return rewritten === text ? tokens : scanRewritten(rewritten);
  }

  rewrite(text: string, tokens = scan(text)): string {
    return new Rewriting(text, this.entriesIn(tokens)).text;
  }

  /** The entries that a text holds, in order: the longest, where they overlap. */
  entriesIn(tokens: Tokens): Replacement[] {
    const entries: Replacement[] = [];
    for (let first = 0; first < tokens.count; first++) {
      let last = first;
      let standIn: string | undefined;
      let node: Node | undefined = this.root;
      for (let index = first; node && index < tokens.count; index++) {
        node = node.next.get(this.wordId(tokens, index));
        if (node?.standIn) [standIn, last] = [node.standIn, index];
      }
      if (!standIn) continue;
      // Only a token that touches it needs a space, which would part Markdown's marks from the word.
      const spaceAt = (index: number): string =>
        index > 0 && index < tokens.count && tokens.end(index - 1) === tokens.start(index) ? ' ' : '';
      const spaced = spaceAt(first) + standIn + spaceAt(last + 1);
      entries.push({ start: tokens.startInText(first), end: tokens.endInText(last), standIn: spaced });
      first = last;
    }
    return entries;
  }

  private insert(tokens: Tokens): Node {
    let node = this.root;
    for (let index = 0; index < tokens.count; index++) {
      const word = this.words.addWord(keyOf(tokens, index));
      const next = node.next.get(word) ?? { next: new Map() };
      node.next.set(word, next);
      node = next;
    }
    return node;
  }

  /** A hashtag also matches without its sign. */
  private wordId(tokens: Tokens, index: number): number {
    const start = tokens.start(index);
    const end = tokens.end(index);
    if (!isAscii(tokens, start, end)) return this.foreignIds.get(tokens, index);
    const id = this.words.find(tokens.view, start, end);
    return id < 0 && tokens.kind(index) === HASHTAG ? this.words.find(tokens.view, start + 1, end) : id;
  }

  /** The table itself folds only ASCII letters. */
  private foreignId(tokens: Tokens, index: number): number {
    const key = keyOf(tokens, index);
    const id = this.words.findWord(key);
    return id < 0 && tokens.kind(index) === HASHTAG ? this.words.findWord(key.slice(1)) : id;
  }
}

/** Whether `entry` has a fit number of tokens. */
function isEntry(entry: string): boolean {
  const count = typeof entry === 'string' && entry.length <= MAX_TEXT_LENGTH ? scan(entry).count : 0;
  return count > 0 && count <= MOST_WORDS_IN_ENTRY;
}
