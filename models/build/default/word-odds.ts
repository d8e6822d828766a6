/**
 * What each word means alone. Our own list comes first. For any other word, a regression infers the teacher's answer from
 * GloVe, and from its answers for the word's relatives in WordNet and for the words of its definitions. That is mixed with
 * the teacher's own answer, where it was asked, and the published lists give a second opinion.
 */
import { Random } from '../../../src/base/random.js';
import { type Odds, toProbabilities } from '../../teacher/odds.js';
import { GLOVE_DIMENSIONS, type Glove } from './glove.js';
import { type Judged, ODDS_BY_SCORE } from './made-up.js';
import { AFINN, OPINION_WORDS, VADER } from './word-lists.js';
import { SYNSETS, type Synset } from './wordnet.js';

/** What a listed score of 1 adds to the log odds of its side. */
const NATS_PER_LISTED = 3;
const INFERRED_SHARE = 0.4;
/** The teacher calls most words neutral when they stand alone, though a one-word answer is meant as a verdict. */
const ALONE = { shifts: [1.5, 1.2], scale: 1.6 };
const REGRESSION = { epochs: 6, rate: 0.04, gloveScale: 3, relativesScale: 3 };
const ENDING = /(?:ness|ingly|edly|ly|ing|ed|es|s|er|est|d)$/;

function withLists(word: string, [positive, negative]: Odds): Odds {
  const scores = [AFINN.get(word), VADER.get(word)].filter((score) => score !== undefined);
  const push = (NATS_PER_LISTED * scores.reduce((sum, score) => sum + score, 0)) / Math.max(scores.length, 1);
  return [positive + Math.max(push, push / 2), negative - Math.min(push, push / 2)];
}

export class WordOdds {
  private readonly known = new Map<string, Odds>();
  private readonly synsets = new Map(SYNSETS.map((synset) => [synset.id, synset]));
  private readonly senses = new Map<string, Synset[]>();
  private readonly settled = new Map<string, Odds | undefined>(
    OPINION_WORDS.map(({ text, score }) => [text, ODDS_BY_SCORE[score]]),
  );
  private readonly weights: number[][];

  constructor(
    taught: readonly Judged[],
    private readonly glove: Glove,
  ) {
    for (const synset of SYNSETS) {
      for (const word of synset.words) this.senses.set(word, [...(this.senses.get(word) ?? []), synset]);
    }
    for (const { text, odds } of taught) this.known.set(text, withLists(text, odds));
    for (const { text, score } of OPINION_WORDS) this.known.set(text, ODDS_BY_SCORE[score]);
    this.weights = this.regress();
  }

  /** Undefined for what is no word of the teacher's, of any list, or of WordNet. */
  of(word: string): Odds | undefined {
    if (!this.settled.has(word)) this.settled.set(word, this.infer(word));
    return this.settled.get(word);
  }

  /** P(positive) - P(negative), or 0. */
  score(word: string): number {
    const [positive, , negative] = toProbabilities(this.of(word) ?? [0, 0]);
    return positive - negative;
  }

  /** WordNet's single words, but for names. */
  get dictionary(): string[] {
    return [...this.senses.keys()].filter((word) => /^[a-z]{3,}$/.test(word));
  }

  /** WordNet's adjectives, in lower case. */
  isAdjective(word: string): boolean {
    return this.senses.get(word)?.some(({ id }) => id.startsWith('a')) ?? false;
  }

  private infer(word: string): Odds | undefined {
    const known = this.known.get(word);
    const isListed = this.sensesOf(word).length > 0 || VADER.has(word) || AFINN.has(word);
    if (!known && !(isListed && /^[a-z][a-z-]{2,}$/.test(word))) return undefined;
    const inferred = withLists(word, predict(this.weights, this.featuresOf(word)));
    const [positive, negative] = inferred.map((odds, side) => {
      const mixed = known ? INFERRED_SHARE * odds + (1 - INFERRED_SHARE) * known[side] : odds;
      return ALONE.scale * (mixed + ALONE.shifts[side]);
    });
    return [positive, negative];
  }

  private sensesOf(word: string): Synset[] {
    const stem = word.replace(ENDING, '');
    return this.senses.get(word) ?? this.senses.get(stem) ?? this.senses.get(`${stem}e`) ?? [];
  }

  private featuresOf(word: string): number[] {
    const senses = this.sensesOf(word);
    const akin = senses.flatMap((sense) => sense.akin.flatMap((id) => this.synsets.get(id) ?? []));
    const groups = [
      senses.flatMap(({ words }) => words),
      akin.flatMap(({ words }) => words),
      senses.flatMap(({ definition }) => definition.match(/[a-z]{4,}/g) ?? []),
    ];
    const relatives = groups.flatMap((words) => {
      const all = words.flatMap((other) =>
        other !== word && this.known.has(other) ? [this.known.get(other) as Odds] : [],
      );
      const probabilities = all.map(toProbabilities);
      return [0, 1, 2].map((label) => probabilities.reduce((sum, one) => sum + one[label], 0) / (all.length + 0.5));
    });
    const meaning = this.glove.vectorOf(word) ?? new Float32Array(GLOVE_DIMENSIONS);
    const { gloveScale, relativesScale } = REGRESSION;
    return [1, ...relatives.map((value) => relativesScale * value), ...meaning.map((value) => gloveScale * value)];
  }

  private regress(): number[][] {
    const random = new Random(1);
    const examples = [...this.known]
      .filter(([word]) => this.sensesOf(word).length > 0)
      .map(([word, odds]) => ({ features: this.featuresOf(word), target: toProbabilities(odds) }));
    const weights = [0, 1].map(() => examples[0].features.map(() => 0));
    for (let epoch = 1; epoch <= REGRESSION.epochs; epoch++) {
      for (const { features, target } of random.shuffle(examples)) {
        const predicted = toProbabilities(predict(weights, features));
        for (const [side, row] of weights.entries()) {
          const step = (REGRESSION.rate / epoch ** 2) * (target[2 * side] - predicted[2 * side]);
          for (let index = 0; index < row.length; index++) row[index] += step * features[index];
        }
      }
    }
    return weights;
  }
}

function predict(weights: number[][], features: number[]): Odds {
  const [positive, negative] = weights.map((row) =>
    row.reduce((sum, weight, index) => sum + weight * features[index], 0),
  );
  return [positive, negative];
}
