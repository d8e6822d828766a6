/** What is asked of a scorer, shown with one that notes it. */
import { expect, test } from 'vitest';
import { findOpinions } from '../../../src/model/parts/opinions.js';
import { classifySentences } from '../../../src/model/parts/sentences.js';
import { classifyTargets } from '../../../src/model/parts/targets.js';
import { Predictor } from '../../../src/model/predictor.js';
import { MAX_SEGMENT_TOKENS } from '../../../src/text/segments.js';

const ODDS = { battery: 9, life: -1, screen: 9, box: 9, maybe: -1, ',': 9, and: 9, RT: 9, '@kite': 9 };
const THRESHOLDS = { thing: 0, neighbour: -2, polarWord: 0.3 };

/** Its head likes every thing but the box; its clauses are all negative. */
function watched({ declines = false } = {}) {
  const seen = { readings: [], scoredTokens: 0 };
  const scorer = {
    score(_tokens, first, end, probabilities) {
      seen.scoredTokens += end - first;
      probabilities.set(end - first > 1 ? [0, 0, 1] : [0, 1, 0]);
    },
    readTargets(tokens, first, end) {
      if (declines) return undefined;
      seen.readings.push(end - first);
      return {
        judge(from, to, probabilities) {
          if (from < first || to > end) throw new Error('outside the reading');
          probabilities.set(tokens.spelling(from) === 'box' ? [0, 1, 0] : [1, 0, 0]);
          return ODDS[tokens.spelling(from)] ?? -9;
        },
      };
    },
  };
  return { seen, predictor: new Predictor(scorer, true) };
}

test('one reading finds and judges all things of a tweet, joining neighbours but not across marks or "and"', () => {
  const { seen, predictor } = watched();
  const opinions = findOpinions(predictor, 'the battery life, screen and screen. the box is maybe fine', THRESHOLDS);
  expect(opinions.map(({ text }) => text)).toEqual(['battery life', 'screen', 'screen']);
  expect(seen).toEqual({ readings: [13], scoredTokens: 0 });
});

test("a retweet's mark and author, and a placeholder, are no things", () => {
  const things = (text, predictor) => findOpinions(predictor, text, THRESHOLDS).map(({ start }) => start);
  expect(things('RT @kite screen is fine, @kite {battery}', watched().predictor)).toEqual([9, 25]);
  expect(things('the screen is dim {battery}', watched({ declines: true }).predictor)).toEqual([4]);
});

test('only the passages that hold targets are read, once each', () => {
  const { seen, predictor } = watched();
  const text = 'the screen is fine. '.repeat(100);
  const targets = [0, 99, 1, 98].map((sentence) => ({ start: 20 * sentence + 4, end: 20 * sentence + 10 }));
  expect(classifyTargets(predictor, text, targets).map(({ label }) => label)).toEqual(Array(4).fill('positive'));
  expect(seen.readings).toEqual([45, 45, 5]);
});

test('a sentence without end is read in segments, and a target too long for one is scored as a clause', () => {
  const { seen, predictor } = watched();
  const text = 'the screen is fine '.repeat(100);
  expect(findOpinions(predictor, text, THRESHOLDS)).toHaveLength(100);
  expect(Math.max(...seen.readings)).toBeLessThanOrEqual(MAX_SEGMENT_TOKENS);
  expect(seen.readings.reduce((sum, count) => sum + count)).toBe(400);
  expect(classifyTargets(predictor, text, [{ start: 0, end: text.length }])[0].label).toBe('negative');
});

test('a text that the head declines is judged by its clauses', () => {
  const opinions = findOpinions(watched({ declines: true }).predictor, 'the screen is dim');
  expect(opinions).toMatchObject([{ text: 'screen', label: 'negative' }]);
});

test('words that are set aside as not English reach neither the head nor the clauses', () => {
  const { seen, predictor } = watched();
  const text = 'Der screen war sehr sauber, die Lage war wirklich toll';
  const unread = [{ label: 'neutral', english: false }];
  expect(findOpinions(predictor, text)).toEqual([]);
  expect(classifyTargets(predictor, text, [{ start: 4, end: 10 }])).toMatchObject(unread);
  expect(classifySentences(predictor, text)).toMatchObject(unread);
  expect(seen).toEqual({ readings: [], scoredTokens: 0 });
});

test.each(['the screen is dim ', 'screen, ', 'dim. ', 'screen\n'])(
  'ten times as much of %j is ten times the work',
  (unit) => {
    const [small, large] = [200, 2000].map((count) => {
      const { seen, predictor } = watched({ declines: true });
      findOpinions(predictor, unit.repeat(count));
      classifySentences(predictor, unit.repeat(count));
      return seen.scoredTokens;
    });
    expect(large / small).toBeLessThan(11);
  },
);
