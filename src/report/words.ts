/** The words that move the scores of some texts most. */
import { costOf } from '../base/shipped.js';
import type { Model } from '../model/model.js';
import * as classes from '../text/grammar/word-classes.js';
import { EMOTICON } from '../text/kinds.js';
import { scan } from '../text/tokens.js';

/** A word's mean weight must reach this, or the commonest words would head both lists by their number alone. */
const LEAST_MEAN_WEIGHT = 0.15;
const BARE_PUNCTUATION = /^([.,'"\-:;()])\1*$/;
const NEGATION = /^(?:not?|never|cannot|without|\w+n't|(?:ca|wo|ai|do|does|did|is|are|was|would|could|have)nt)$/;
/** They may weigh much, but tell a reader nothing. */
const GRAMMAR =
  classes.ARTICLE |
  classes.QUANTIFIER |
  classes.SUBJECT |
  classes.PRONOUN |
  classes.COPULA |
  classes.AUXILIARY |
  classes.PREPOSITION |
  classes.AND |
  classes.BUT |
  classes.SUBORDINATOR |
  classes.ADVERB;
const MOST_MICROSECONDS = 20e6;
const CHARACTERS_IN_TOKEN = 5;

export interface Word {
  text: string;
  weight: number;
  count: number;
}

/** Evenly spaced texts, as many as the model weighs in some seconds: each token costs it a reading. */
export function affordable(model: Model, texts: string[]): string[] {
  const tokenCount = texts.reduce((sum, { length }) => sum + length, 0) / CHARACTERS_IN_TOKEN;
  const stride = Math.ceil((tokenCount * costOf(model.info.recipe)) / MOST_MICROSECONDS);
  return texts.filter((_, index) => index % stride === 0);
}

/** Heaviest first. A word that follows a negation is listed with it, as "can't wait" is. */
export function weighWords(model: Model, texts: string[]): Word[] {
  const words = new Map<string, Word>();
  for (const message of texts) {
    const weighted = model.explain(message).tokens;
    const tokens = scan(message);
    let negation: Omit<Word, 'count'> | undefined;
    for (const [index, { weight }] of weighted.entries()) {
      const spelling = tokens.spelling(index);
      const own = tokens.kind(index) === EMOTICON ? spelling : spelling.toLowerCase().replace('’', "'");
      const before = negation;
      negation = NEGATION.test(own) ? { text: own, weight } : undefined;
      if (negation || classes.classOf(tokens, index) & GRAMMAR || BARE_PUNCTUATION.test(own)) continue;
      const text = before ? `${before.text} ${own}` : own;
      const word = words.get(text) ?? { text, weight: 0, count: 0 };
      words.set(text, { text, weight: word.weight + weight + (before?.weight ?? 0), count: word.count + 1 });
    }
  }
  return [...words.values()]
    .filter(({ weight, count }) => Math.abs(weight) >= LEAST_MEAN_WEIGHT * count)
    .sort((one, other) => Math.abs(other.weight) - Math.abs(one.weight));
}
