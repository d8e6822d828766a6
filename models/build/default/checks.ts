/** Measures a model on single words and on long reviews. */
import type { Model } from '../../../src/index.js';
import { dataPath, linesOf, reviews } from '../data.js';

/** The words that MPQA calls strongly subjective, and to which Bing Liu's list gives the same polarity. */
export function polarWords(): { text: string; label: string; isAdjective: boolean }[] {
  const words = ['positive', 'negative'].flatMap((label) => {
    const listed = new Set(linesOf(dataPath(`research/lexica/bingliu/${label}-words.txt`)));
    return linesOf(dataPath('research/lexica/mpqa/subjclueslen1-HLTEMNLP05.tff'))
      .filter((line) => line.startsWith('type=strongsubj') && line.endsWith(`priorpolarity=${label}`))
      .map((line) => ({ text: /word1=(\S+)/.exec(line)?.[1] ?? '', label, isAdjective: line.includes('pos1=adj') }))
      .filter(({ text }) => listed.has(text));
  });
  const adjectivesLast = words.sort((one, other) => Number(one.isAdjective) - Number(other.isAdjective));
  return [...new Map(adjectivesLast.map((word) => [word.text, word])).values()];
}

export function shareRight(model: Model, examples: readonly { text: string; label: string }[]): number {
  return examples.filter(({ text, label }) => model.classify(text).label === label).length / examples.length;
}

/** Equal values share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((one, other) => one - other);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

/** Spearman's correlation of the scores with the stars. */
export function correlationWithStars(model: Model, set: string): number {
  const examples = reviews(set);
  const scores = ranksOf(examples.map(({ text }) => model.classify(text).score));
  const stars = ranksOf(examples.map((example) => example.stars));
  const dot = (left: number[], right: number[]): number =>
    left.reduce((sum, value, index) => sum + value * right[index], 0);
  return dot(scores, stars) / Math.sqrt(dot(scores, scores) * dot(stars, stars));
}
