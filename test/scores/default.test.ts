import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATA, DEVELOPMENT_SETS, linesOf, messages, phrases, reviews } from '../../models/build/data.js';
import { correlationWithStars, polarWords, shareRight, stronglyPolarWords } from '../../models/build/default/checks.js';
import { heldOutTweets, TWEETED_LANGUAGES } from '../../models/build/language/texts.js';
import { Random } from '../../src/base/random.js';
import { load } from '../../src/index.js';
import { evaluate, train } from '../../src/train/index.js';

const model = await load();

function report(name, value) {
  console.log(`${name}: ${(100 * value).toFixed(2)}`);
  return value;
}

test('SemEval-2017', () => {
  const { macroRecall, intervals } = evaluate(model, messages('messages/semeval2017/test'));
  console.log(`95% interval: ${intervals.macroRecall.map((value) => (100 * value).toFixed(1)).join(' to ')}`);
  expect(report('SemEval-2017 macro recall', macroRecall)).toBeGreaterThanOrEqual(0.682);
});

// Six points over the best npm peer; `npm run bench -- accuracy` gives the peers' scores.
test.each([
  ['mozetic', 0.631],
  ['brands', 0.571],
  ['tweets-2009', 0.74],
])('%s', (name, floor) => {
  const { macroRecall } = evaluate(model, messages(`evaluation-only/${name}`));
  expect(report(`${name} macro recall`, macroRecall)).toBeGreaterThanOrEqual(floor);
});

test('calibration on the development sets', () => {
  for (const name of DEVELOPMENT_SETS)
    report(`${name} calibration error`, evaluate(model, messages(name)).calibration.error);
  expect(
    report('pooled calibration error', evaluate(model, messages(...DEVELOPMENT_SETS)).calibration.error),
  ).toBeLessThanOrEqual(0.05);
});

test.each(['semeval2013/test', 'semeval2013/test-sms', 'semeval2014/test-livejournal2014'])(
  '%s phrases, against sentiklue',
  async (name) => {
    const examples = phrases(`phrases/${name}`);
    const ours = report(`${name} phrases, default`, evaluate(model, examples).fPosNeg);
    const theirs = report(`${name} phrases, sentiklue`, evaluate(await load('sentiklue'), examples).fPosNeg);
    expect(ours).toBeGreaterThanOrEqual(theirs);
  },
);

test('adapting to 2,000 financial tweets', async () => {
  const examples = new Random(1).shuffle(messages('messages/financial-tweets/train')).slice(0, 2000);
  const development = messages('messages/financial-tweets/dev');
  const before = report('before', evaluate(model, development).macroRecall);
  const after = report('after', evaluate(await train(examples, { from: model }), development).macroRecall);
  expect(after - before).toBeGreaterThanOrEqual(0.1);
});

test('other languages', () => {
  const shareEnglish = (texts) => model.classifyMany(texts).filter(({ english }) => english).length / texts.length;
  for (const language of TWEETED_LANGUAGES)
    report(`${language} seen as such`, 1 - shareEnglish(heldOutTweets(language)));
  const seen = 1 - shareEnglish(TWEETED_LANGUAGES.flatMap(heldOutTweets));
  expect(report('all seen as such', seen)).toBeGreaterThanOrEqual(0.95);
  for (const set of [['messages/semeval2017/test'], DEVELOPMENT_SETS]) {
    const wronged = 1 - shareEnglish(messages(...set).map(({ text }) => text));
    expect(report(`${set} taken for another language`, wronged)).toBeLessThanOrEqual(0.005);
  }
});

test('single words', () => {
  const [polar, strong] = [polarWords(), stronglyPolarWords()];
  report(`${polar.length} polar words right`, shareRight(model, polar));
  expect(report(`${strong.length} strongly polar words right`, shareRight(model, strong))).toBeGreaterThanOrEqual(0.9);
});

test('long reviews', () => {
  const right = shareRight(model, reviews('reviews/imdb-pairs/test'));
  expect(report('film reviews right', right)).toBeGreaterThanOrEqual(0.85);
});

// The model does not reach this yet. Once it does, this fails: then make it a plain test.
test.fails('scores follow the stars of reviews to 0.73', () => {
  const correlation = correlationWithStars(model, 'evaluation-only/reviews/seats');
  expect(report("Spearman with seats' stars", correlation)).toBeGreaterThanOrEqual(0.73);
});

const CASES = join(DATA, '../cases');

test.skipIf(!existsSync(CASES)).each([
  ['behaviour', 23],
  ['hard-text', 85],
])('faults that users of other tools report: %s', (name, floor) => {
  const cases = linesOf(join(CASES, `${name}.tsv`))
    .slice(1)
    .map((line) => line.split('\t'));
  const passed = cases.filter(([, label, text]) => model.classify(text).label === label).length;
  console.log(`${name}: ${passed} of ${cases.length}`);
  expect(passed).toBeGreaterThanOrEqual(floor);
});
