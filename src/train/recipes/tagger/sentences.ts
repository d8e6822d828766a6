/** Tagged sentences: reading them, checking them, and scoring a tagger on them. */
import { DataError, describeType } from '../../../base/errors.js';
import type { Tagger } from '../../../model/load-tagger.js';
import { TAGS, type Tag } from '../../../tagger/tags.js';
import { quote } from '../../option-rules.js';

/** A message's tokens, and one of the 25 ARK tags for each. */
export interface TaggedSentence {
  tokens: readonly string[];
  tags: readonly Tag[];
}

function checkTag(tag: unknown, place: string): asserts tag is Tag {
  if (TAGS.includes(tag as Tag)) return;
  throw new DataError(`${place}: unknown tag ${quote(tag)}; the tags are ${TAGS.join(' ')}`);
}

/**
 * Reads ARK's CoNLL format: a token, a tab and a tag on each line, and a blank line after each message. Spaces may
 * stand for the tab. There are no comments, since `#` is a tag.
 * @throws DataError naming the file and the line.
 */
export function parseConll(text: string, fileName = 'the CoNLL text'): TaggedSentence[] {
  if (typeof text !== 'string') throw new TypeError(`the CoNLL text must be a string, not ${describeType(text)}`);
  const sentences = [{ tokens: [] as string[], tags: [] as Tag[] }];
  for (const [number, line] of numberedLines(text)) {
    if (line.trim() === '') {
      sentences.push({ tokens: [], tags: [] });
      continue;
    }
    const place = `${fileName}, line ${number}`;
    const [token, tag, ...others] = line.trimEnd().split(line.trimEnd().includes('\t') ? '\t' : / +/);
    if (!token || !tag || others.length > 0) throw new DataError(`${place}: expected a token, a tab and a tag`);
    checkTag(tag, place);
    sentences[sentences.length - 1].tokens.push(token);
    sentences[sentences.length - 1].tags.push(tag);
  }
  return sentences.filter(({ tokens }) => tokens.length > 0);
}

/** Checks a caller's sentences; an error names the sentence's index. */
export function checkSentences(sentences: readonly TaggedSentence[]): void {
  if (!Array.isArray(sentences)) {
    throw new TypeError(`the sentences must be an array of { tokens, tags }, not ${describeType(sentences)}`);
  }
  for (const [index, sentence] of sentences.entries()) {
    const place = `the sentence at index ${index}`;
    const { tokens, tags } = sentence ?? {};
    if (!Array.isArray(tokens) || !Array.isArray(tags) || [...tokens].some((token) => typeof token !== 'string')) {
      throw new TypeError(`${place} must be { tokens, tags }, two arrays of strings`);
    }
    if (tokens.length !== tags.length) {
      throw new DataError(`${place} has ${tokens.length} tokens but ${tags.length} tags`);
    }
    for (const tag of tags) checkTag(tag, place);
  }
  if (sentences.every(({ tokens }) => tokens.length === 0)) throw new DataError('there are no tagged tokens');
}

/** A file's lines with their numbers, without a byte order mark. */
export function numberedLines(text: string): [number: number, line: string][] {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  return lines.map((line, index) => [index + 1, line]);
}

export interface TaggerEvaluation {
  /** `correct / tokens`. */
  accuracy: number;
  tokens: number;
  correct: number;
  /** For each tag, how many tokens have it, were given it, and both. */
  tags: Record<Tag, { gold: number; predicted: number; correct: number }>;
}

/** Tags the sentences' own tokens, and counts how many get their tag. */
export function evaluateTagger(tagger: Tagger, sentences: readonly TaggedSentence[]): TaggerEvaluation {
  checkSentences(sentences);
  const empty = TAGS.map((tag) => [tag, { gold: 0, predicted: 0, correct: 0 }]);
  const tags: TaggerEvaluation['tags'] = Object.fromEntries(empty);
  for (const sentence of sentences) {
    for (const [index, predicted] of tagger.tagTokens(sentence.tokens).entries()) {
      tags[sentence.tags[index]].gold++;
      tags[predicted].predicted++;
      if (predicted === sentence.tags[index]) tags[predicted].correct++;
    }
  }
  const total = (count: 'gold' | 'correct'): number => TAGS.reduce((sum, tag) => sum + tags[tag][count], 0);
  const [tokens, correct] = [total('gold'), total('correct')];
  return { accuracy: correct / tokens, tokens, correct, tags };
}
