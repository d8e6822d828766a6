/** The kernel's folded 16-bit scores against plain sums over each word's features. */

import { expect, test } from 'vitest';
import { TAG_COUNT } from '#generated/wasm/memm';
import { madeUpMessages } from '../../bench/made-up.js';
import { PartsReader } from '../../src/base/parts.js';
import { Random } from '../../src/base/random.js';
import { Memm } from '../../src/core/memm.js';
import { readMemmParts } from '../../src/core/memm-parts.js';
import { loadTagger, tokenize } from '../../src/index.js';
import { openTagger } from '../../src/model/load-tagger.js';
import { TAGS } from '../../src/tagger/tags.js';
import { settled, wordOf } from '../../src/text/lone-word.js';

const { file } = await loadTagger();
const shipped = readMemmParts(file.section('tagger'));
const memm = await Memm.open(shipped, { lexemes: 0, longest: 0 });
const sentences = madeUpMessages(60, 1).map((text) => tokenize(text).map((token) => token.text));
const tagNumbers = [...TAGS.keys()];

function featuresOf(word) {
  return word === undefined ? memm.features() : memm.features(settled(wordOf(word)));
}

/** Random weights make close calls common, so a wrong sum shows in the tags. */
function scrambled({ weights }) {
  const random = new Random(1);
  const scramble = (array) => array.map(() => random.below(41) - 20);
  return {
    ...shipped,
    weights: { ...weights, values: scramble(weights.values), transitions: scramble(weights.transitions) },
  };
}

/** Gives, for each word and previous tag, each tag's score. */
function unfoldedScorer({ keys, sizes, columns, values, transitions }) {
  let end = 0;
  const spans = new Map();
  for (const [index, key] of keys.entries()) {
    spans.set(key, [end, end + sizes[index]]);
    end += sizes[index];
  }
  return (words) =>
    words.map((_, index) => {
      const scores = tagNumbers.map(() => 0);
      for (const [role, word] of [words[index], words[index - 1], words[index + 1]].entries()) {
        for (const [first, last] of featuresOf(word).keys.map((key) => spans.get(key) ?? [0, 0])) {
          for (let entry = first; entry < last; entry++) {
            if (Math.floor(columns[entry] / TAG_COUNT) === role) scores[columns[entry] % TAG_COUNT] += values[entry];
          }
        }
      }
      return (previous) => scores.map((score, tag) => score + transitions[previous * TAG_COUNT + tag]);
    });
}

function greedy(scores) {
  let previous = TAG_COUNT;
  return scores.map((after) => {
    previous = after(previous).indexOf(Math.max(...after(previous)));
    return TAGS[previous];
  });
}

function logProbabilities(scores, scale) {
  const total = Math.log(scores.reduce((sum, score) => sum + Math.exp(scale * score), 0));
  return scores.map((score) => scale * score - total);
}

function bestLogProbability(scores, scale) {
  let paths = [[TAG_COUNT, 0]];
  for (const after of scores) {
    const offers = paths.map(([previous, sum]) => logProbabilities(after(previous), scale).map((each) => each + sum));
    paths = tagNumbers.map((tag) => [tag, Math.max(...offers.map((offer) => offer[tag]))]);
  }
  return Math.max(...paths.map(([, sum]) => sum));
}

function logProbabilityOf(tags, scores, scale) {
  const path = [TAG_COUNT, ...tags.map((tag) => TAGS.indexOf(tag))];
  return scores.reduce((sum, after, index) => sum + logProbabilities(after(path[index]), scale)[path[index + 1]], 0);
}

const MODELS = [
  ['shipped', shipped],
  ['random', scrambled(shipped)],
];

function open(tagger, decoder) {
  return openTagger(new PartsReader({ ...file.parts, tagger }), decoder);
}

test.each(MODELS)('greedy tags are those of the unfolded scores, with %s weights', async (_, parts) => {
  const tagger = await open(parts, 'greedy');
  const score = unfoldedScorer(parts.weights);
  for (const words of sentences) expect(tagger.tagTokens(words)).toEqual(greedy(score(words)));
});

test('greedy tags are exact across the windows of a long input', async () => {
  const [, parts] = MODELS[1];
  const words = [...sentences, ...sentences].flat();
  expect(words.length).toBeGreaterThan(1500);
  expect((await open(parts, 'greedy')).tagTokens(words)).toEqual(greedy(unfoldedScorer(parts.weights)(words)));
});

test.each(MODELS)('Viterbi finds the likeliest sequence, with %s weights', async (_, parts) => {
  const tagger = await open(parts, 'viterbi');
  const score = unfoldedScorer(parts.weights);
  const { scale } = parts.weights;
  let betterThanGreedy = 0;
  for (const words of [...sentences, sentences.flat()]) {
    const scores = score(words);
    const found = logProbabilityOf(tagger.tagTokens(words), scores, scale);
    expect(found).toBeCloseTo(bestLogProbability(scores, scale), 3);
    if (found > logProbabilityOf(greedy(scores), scores, scale)) betterThanGreedy++;
  }
  expect(betterThanGreedy).toBeGreaterThan(0);
});

test('feature keys, which model files store, do not change', () => {
  const templateAndValue = (key) => `${key >> 25}:${key & (2 ** 25 - 1)}`;
  const { keys, wide } = featuresOf("McZqx's");
  expect(keys.map(templateAndValue).join(' ')).toBe(
    '3:0 4:3 6:43 5:19 5:636 15:13 15:419 15:13434 16:20376 16:652049 20:7 17:5204 21:4',
  );
  expect(wide).toBe(5);
});

test.each([
  ['Coffffffeeeeeeee', 'coffee'],
  ['#coffee', 'coffee'],
  ["Sandwich's", 'sandwich'],
  ['11:47', '00:00'],
])('%s has the dictionary traits of %s', (word, plain) => {
  const traitsOf = (each) => featuresOf(each).keys.filter((key) => key >> 25 >= 7 && key >> 25 < 15);
  const traits = traitsOf(plain);
  expect(traits.length).toBeGreaterThan(0);
  expect(traitsOf(word)).toEqual(traits);
});
