/**
 * `npx tsx models/build/language/index.ts` learns the language detector, by logistic regression on short runs of words
 * and on whole texts, and writes src/text/language/learned.ts.
 */
import { writeFileSync } from 'node:fs';
import { Random } from '../../../src/base/random.js';
import {
  GRAM_COUNT,
  GRAMS,
  isInOtherScript,
  shareOf,
  slotOfToken,
  TOKEN_SLOTS,
  writeGrams,
} from '../../../src/text/language/grams.js';
import { scan, type Tokens } from '../../../src/text/tokens.js';
import { declarations, englishTexts, englishWords, foreignTweets, stopLists } from './texts.js';

const IN_ANY_LANGUAGE = 'http RT via ok haha hahaha video hotel restaurant super top app online service'.split(' ');
const EXAMPLES = 1_500_000;
const RUN_LENGTHS = [1, 1, 2, 2, 3, 4, 6, 40];
/** A long run that is this surely of the other kind was misfiled, as some tweets are. */
const MISFILED = { logOdds: 9, tokens: 6 };
/** Each regression's rate, the steps of a stored weight in one nat, and the log odds of foreign at which it decides. */
const BY_TOKENS = { rate: 0.5, steps: 8, logOdds: -4 };
const BY_GRAMS = { rate: 0.04, steps: 64, logOdds: 2.75 };

/** Slots of weights, and how much each counts. */
type Features = [slot: number, share: number][];

/** Logistic regression, in which AdaGrad sets each slot's rate. */
class Regression {
  private readonly weights: Float64Array;
  private readonly squares: Float64Array;

  constructor(
    size: number,
    private readonly settings: typeof BY_GRAMS,
  ) {
    this.weights = new Float64Array(size);
    this.squares = new Float64Array(size).fill(1);
  }

  learn(features: Features, foreign: number, tokenCount: number): void {
    const logOdds = features.reduce((sum, [slot, share]) => sum + share * this.weights[slot], 0);
    if ((foreign ? -logOdds : logOdds) > MISFILED.logOdds && tokenCount > MISFILED.tokens) return;
    const miss = foreign - 1 / (1 + Math.exp(-logOdds));
    for (const [slot, share] of features) {
      this.squares[slot] += miss * miss;
      this.weights[slot] += (this.settings.rate * miss * share) / Math.sqrt(this.squares[slot]);
    }
  }

  get threshold(): number {
    return Math.round(this.settings.logOdds * this.settings.steps);
  }

  toBase64(): string {
    const steps = this.weights.map((weight) => Math.max(-127, Math.min(Math.round(weight * this.settings.steps), 127)));
    return Buffer.from(Int8Array.from(steps).buffer).toString('base64');
  }
}

function gramsOf(tokens: Tokens, index: number): Features {
  const share = isInOtherScript(tokens, index) ? 0 : shareOf(tokens, index, 0);
  return Array.from(GRAMS.subarray(0, share && writeGrams(tokens, index)), (gram) => [gram, share]);
}

const random = new Random(1);
const lists = stopLists();
/** The chance that a source's texts are foreign, the texts, and how often the source is drawn from. */
const SOURCES: [number, readonly string[], number][] = [
  [0, englishTexts(), 6],
  [0, englishWords(), 3],
  [0.5, IN_ANY_LANGUAGE, 1],
  [1, foreignTweets(), 4],
  [1, declarations(), 2],
  [1, lists.flatMap((list) => Array.from({ length: 1000 }, () => random.pick(list))), 1],
];
const draws = SOURCES.flatMap((source) => Array<typeof source>(source[2]).fill(source));

const byTokens = new Regression(TOKEN_SLOTS, BY_TOKENS);
const byGrams = new Regression(GRAM_COUNT, BY_GRAMS);
for (let example = 0; example < EXAMPLES; example++) {
  const [foreign, texts] = random.pick(draws);
  const tokens = scan(random.pick(texts));
  const length = Math.min(random.pick(RUN_LENGTHS), tokens.count);
  const first = random.below(tokens.count - length + 1);
  const run = Array.from({ length }, (_, at) => first + at);
  byTokens.learn(
    run.map((index) => [slotOfToken(tokens, index), 1]),
    foreign,
    length,
  );
  byGrams.learn(
    run.flatMap((index) => gramsOf(tokens, index)),
    foreign,
    length,
  );
}

writeFileSync(
  'src/text/language/learned.ts',
  `/**
 * What the language detector learned; models/build/language/index.ts writes this file. Weights are signed bytes, in
 * base64, and are positive for what is foreign.
 */

/** A text whose tokens weigh no more than this is English. */
export const PLAINLY_ENGLISH = ${byTokens.threshold};
/** Any other is foreign if its grams weigh more than this. */
export const THRESHOLD = ${byGrams.threshold};

export const TOKEN_WEIGHTS: string =
  '${byTokens.toBase64()}';

export const GRAM_WEIGHTS: string =
  '${byGrams.toBase64()}';
`,
);
