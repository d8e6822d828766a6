/** Finds a word or phrase in texts, and how their writers feel about it. */
import { EMAIL, URL_KIND } from '../../text/kinds.js';
import { tokensAt } from '../../text/segments.js';
import { scan } from '../../text/tokens.js';
import type { Model } from '../model.js';
import type { Part, Place } from '../result.js';
import { toPart } from './places.js';

const IN_WORD = '[\\p{L}\\p{M}\\p{N}]';
const WORD_CHARACTER = new RegExp(IN_WORD, 'u');
const SPELLINGS: Record<string, string> = { "'": "['’]", '’': "['’]", '&': '&(?:amp;)?' };

export const LONGEST_TARGET = 200;

export function isTarget(phrase: string): boolean {
  return /[^\s-]/.test(phrase) && phrase.length <= LONGEST_TARGET;
}

/** A word or phrase, whole, in any letter case, with or without hyphens, and also as a regular plural. */
export class Target {
  private readonly pattern: RegExp;

  /** `phrase` must pass `isTarget`. */
  constructor(phrase: string) {
    const words = phrase.match(/[^\s-]+/g) as string[];
    const characters = [...words.join('')];
    const spelt = words.map((word) => [...word].map(spellingOf).join('-?')).join('[\\s-]*');
    const before = WORD_CHARACTER.test(characters[0]) ? `(?<!${IN_WORD})` : '';
    const after = WORD_CHARACTER.test(characters[characters.length - 1]) ? `(?!${IN_WORD})` : '';
    this.pattern = new RegExp(before + withPlural(spelt, characters.join('')) + after, 'giu');
  }

  /** Its mentions, but for those in markup, links and email addresses. */
  placesIn(text: string): Place[] {
    const places = [...text.matchAll(this.pattern)].map(({ index, 0: { length } }) => ({
      start: index,
      end: index + length,
    }));
    if (places.length === 0) return places;
    const tokens = scan(text);
    return places.filter(({ start, end }) => {
      const span = tokensAt(tokens, start, end);
      return span.first < span.end && ![URL_KIND, EMAIL].includes(tokens.kind(span.first));
    });
  }

  /** The mention that is least neutral, if there is any. */
  judge(model: Model, text: string): Part | undefined {
    const places = this.placesIn(text);
    if (places.length === 0) return undefined;
    return model
      .classifyTargets(text, places)
      .map((result, index) => toPart(text, places[index], result))
      .reduce((best, part) => (part.probabilities.neutral < best.probabilities.neutral ? part : best));
  }
}

function spellingOf(character: string): string {
  return SPELLINGS[character] ?? character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
}

function withPlural(pattern: string, word: string): string {
  if (/[^aeiou]y$/i.test(word)) return `${pattern.slice(0, -1)}(?:y|ies)`;
  if (/(?:[sxz]|[cs]h)$/i.test(word)) return `${pattern}(?:es)?`;
  return /\p{L}$/u.test(word) ? `${pattern}s?` : pattern;
}
