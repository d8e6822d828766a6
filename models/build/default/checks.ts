/** Measures a model on single words and on long reviews. */
import type { Model } from '../../../src/index.js';
import { dataPath, linesOf, reviews } from '../data.js';

/** The words that MPQA calls strongly subjective, and to which Bing Liu's list gives the same polarity. */
export function polarWords(): { text: string; label: string }[] {
  const clues = linesOf(dataPath('research/lexica/mpqa/subjclueslen1-HLTEMNLP05.tff'));
  return ['positive', 'negative'].flatMap((label) => {
    const listed = new Set(linesOf(dataPath(`research/lexica/bingliu/${label}-words.txt`)));
    const words = clues
      .filter((line) => line.startsWith('type=strongsubj') && line.endsWith(`priorpolarity=${label}`))
      .map((line) => /word1=(\S+)/.exec(line)?.[1] ?? '');
    return [...new Set(words)].filter((word) => listed.has(word)).map((text) => ({ text, label }));
  });
}

/** Those of `polarWords` that SentiWords also puts in the outer halves of its scale, from -1 to 1. */
export function stronglyPolarWords(): ReturnType<typeof polarWords> {
  const rows = linesOf(dataPath('research/lexica/sentiwords/SentiWords_1.0.txt')).map((line) => line.split(/#.\t/));
  const strong = new Set(rows.filter(([, score]) => Math.abs(Number(score)) >= 0.5).map(([word]) => word));
  return polarWords().filter(({ text }) => strong.has(text));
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
