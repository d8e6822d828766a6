/**
 * `npx tsx models/build/language/index.ts` learns the language detector, by logistic regression on short runs of words
 * and on whole texts, and writes src/text/language/learned.ts.
 */
import { writeFileSync } from 'node:fs';
import { Random } from '../../../src/base/random.js';
import { GRAM_COUNT, GRAMS, isInOtherScript, shareOf, writeGrams } from '../../../src/text/language/grams.js';
import { scan } from '../../../src/text/tokens.js';
import { declarations, englishTexts, englishWords, foreignTweets, stopLists } from './texts.js';

const COMMON_WORD_COUNT = 700;
/** A common English word is at least this many times as frequent in English as in the other languages. */
const LEAST_RATIO = 20;
const IN_ANY_LANGUAGE = [
  'http',
  'RT',
  'via',
  'ok',
  'haha',
  'hahaha',
  'video',
  'hotel',
  'restaurant',
  'super',
  'top',
  'app',
  'online',
  'service',
];
const EXAMPLES = 1_500_000;
const RATE = 0.04;
const RUN_LENGTHS = [1, 1, 2, 2, 3, 4, 6, 40];
/** The log odds that a text must pass to count as foreign, and the steps of a stored weight in one of them. */
const LEAST_LOG_ODDS = 2.75;
const STEPS_PER_NAT = 64;
/** A text this surely of the other kind was misfiled, as some tweets are. */
const MISFILED = 9;

function sharesOfWords(texts: readonly string[]): Map<string, number> {
  const words = texts.flatMap((text) => text.toLowerCase().match(/(?<![@#\S])[a-z']{1,12}(?=[\s.,!?]|$)/g) ?? []);
  const shares = new Map<string, number>();
  for (const word of words) shares.set(word, (shares.get(word) ?? 0) + 1 / words.length);
  return shares;
}

function commonWords(english: readonly string[], foreign: readonly string[], lists: string[][]): string[] {
  const elsewhere = sharesOfWords(foreign);
  const listed = new Set(lists.flat());
  const shared = new Set(IN_ANY_LANGUAGE.map((word) => word.toLowerCase()));
  return [...sharesOfWords(english)]
    .filter(([word, share]) => share > LEAST_RATIO * (elsewhere.get(word) ?? 0))
    .filter(
      ([word]) =>
        word.length > 1 &&
        !shared.has(word) &&
        !(word.length < 5 && listed.has(word) && !/^(the|and|you|not)$/.test(word)),
    )
    .sort(([, left], [, right]) => right - left)
    .slice(0, COMMON_WORD_COUNT)
    .map(([word]) => word);
}

/** The grams of a run of the text's words, and how much each counts. */
function gramsOfRun(text: string, random: Random): { grams: number[]; shares: number[] } {
  const tokens = scan(text);
  const length = random.pick(RUN_LENGTHS);
  const first = random.below(Math.max(1, tokens.count - length + 1));
  const run = { grams: [] as number[], shares: [] as number[] };
  for (let index = first; index < Math.min(first + length, tokens.count); index++) {
    const share = shareOf(tokens, index, 0);
    if (share === 0 || isInOtherScript(tokens, index)) continue;
    for (const gram of GRAMS.subarray(0, writeGrams(tokens, index))) {
      run.grams.push(gram);
      run.shares.push(share);
    }
  }
  return run;
}

/** Each source is the chance that its texts are foreign, and a way to draw a text. AdaGrad sets each gram's rate. */
function learnWeights(sources: [number, () => string][], random: Random): Int8Array {
  const weights = new Float64Array(GRAM_COUNT);
  const squares = new Float64Array(GRAM_COUNT).fill(1);
  for (let example = 0; example < EXAMPLES; example++) {
    const [foreign, draw] = random.pick(sources);
    const { grams, shares } = gramsOfRun(draw(), random);
    const logOdds = grams.reduce((sum, gram, index) => sum + shares[index] * weights[gram], 0);
    if ((foreign ? -logOdds : logOdds) > MISFILED && grams.length > 40) continue;
    const miss = foreign - 1 / (1 + Math.exp(-logOdds));
    for (const [index, gram] of grams.entries()) {
      squares[gram] += miss * miss;
      weights[gram] += (RATE * miss * shares[index]) / Math.sqrt(squares[gram]);
    }
  }
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(Math.round(weight * STEPS_PER_NAT), 127)));
}

const random = new Random(1);
const [english, words, tweets, clauses] = [englishTexts(), englishWords(), foreignTweets(), declarations()];
const lists = stopLists();
const source = (foreign: number, texts: readonly string[], times: number): [number, () => string][] =>
  Array(times).fill([foreign, () => random.pick(texts)]);
const weights = learnWeights(
  [
    ...source(0, english, 6),
    ...source(0, words, 3),
    ...source(0.5, IN_ANY_LANGUAGE, 1),
    ...source(1, tweets, 4),
    ...source(1, clauses, 2),
    [1, () => random.pick(random.pick(lists))],
  ],
  random,
);

writeFileSync(
  'src/text/language/learned.ts',
  `/** What the language detector learned. models/build/language/index.ts writes this file. */

/** How foreign a text's spelling must be for it not to count as English. */
export const THRESHOLD = ${Math.round(LEAST_LOG_ODDS * STEPS_PER_NAT)};

export const COMMON_WORDS: string =
  "${commonWords(english, [...tweets, ...clauses], lists).join(' ')}";

/** A signed byte for each gram, in base64. */
export const GRAM_WEIGHTS: string =
  '${Buffer.from(weights.buffer).toString('base64')}';
`,
);
