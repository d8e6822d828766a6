import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATA, DEVELOPMENT_SETS, linesOf, messages, reviews } from '../../models/build/data.js';
import { checkBias } from '../../models/build/default/bias.js';
import { correlationWithStars, shareRight } from '../../models/build/default/checks.js';
import { Random } from '../../src/base/random.js';
import { load } from '../../src/index.js';
import { evaluate, train } from '../../src/train/index.js';

const [model, quick] = [await load('accurate'), await load()];

function report(name, value) {
  console.log(`accurate, ${name}: ${(100 * value).toFixed(2)}`);
  return value;
}

test('SemEval-2017', () => {
  const { macroRecall, intervals } = evaluate(model, messages('messages/semeval2017/test'));
  console.log(`95% interval: ${intervals.macroRecall.map((value) => (100 * value).toFixed(1)).join(' to ')}`);
  expect(report('SemEval-2017 macro recall', macroRecall)).toBeGreaterThanOrEqual(0.708);
});

test('the development sets, against default', () => {
  const gains = DEVELOPMENT_SETS.map((name) => {
    const [ours, theirs] = [model, quick].map((each) => evaluate(each, messages(name)).macroRecall);
    return report(`${name} macro recall`, ours) - theirs;
  });
  const gain = gains.reduce((sum, value) => sum + value) / gains.length;
  expect(report('mean gain over default', gain)).toBeGreaterThanOrEqual(0.012);
});

test('airline seats', () => {
  const correlation = correlationWithStars(model, 'evaluation-only/reviews/seats');
  expect(report("Spearman with seats' stars", correlation)).toBeGreaterThanOrEqual(0.73);
});

test('film reviews', () => {
  const share = shareRight(model, reviews('reviews/imdb-pairs/test'));
  expect(report('film reviews right', share)).toBeGreaterThanOrEqual(0.88);
});

test('adapting to 2,000 financial tweets', async () => {
  const examples = new Random(1).shuffle(messages('messages/financial-tweets/train')).slice(0, 2000);
  const development = messages('messages/financial-tweets/dev');
  const before = report('before adapting', evaluate(model, development).macroRecall);
  const after = report('after', evaluate(await train(examples, { from: model }), development).macroRecall);
  expect(after - before).toBeGreaterThanOrEqual(0.1);
});

test('plain statements stay neutral, whoever they are about', () => {
  const rows = checkBias(model);
  console.table(rows);
  expect(rows.filter(({ neutral, sentences, scoreGap }) => sentences - neutral > 4 || scoreGap > 0.1)).toEqual([]);
});

const HARD_TEXT = join(DATA, '../cases/hard-text.tsv');

test.skipIf(!existsSync(HARD_TEXT))('hard wording', () => {
  const casesOf = (path) =>
    linesOf(path)
      .slice(1)
      .map((line) => line.split('\t'))
      .map(([, label, text]) => ({ label, text }));
  report('new sentences right', shareRight(model, casesOf('test/recipes/default/new-sentences.tsv')));
  expect(report('hard-text right', shareRight(model, casesOf(HARD_TEXT)))).toBeGreaterThanOrEqual(0.85);
});
