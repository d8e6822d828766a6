import type { Tagger } from '../../../model/load-tagger.js';
import { TAGS, type Tag } from '../../../tagger/tags.js';
import { checkSentences, type TaggedSentence } from './sentences.js';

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
  let tokens = 0;
  let correct = 0;
  for (const sentence of sentences) {
    tagger.tagTokens(sentence.tokens).forEach((predicted, index) => {
      const gold = sentence.tags[index];
      tokens++;
      tags[gold].gold++;
      tags[predicted].predicted++;
      if (predicted !== gold) return;
      correct++;
      tags[gold].correct++;
    });
  }
  return { accuracy: correct / tokens, tokens, correct, tags };
}
