import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATA, DEVELOPMENT_SETS, messages, phrases } from '../../models/build/data.js';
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

const CASES = join(DATA, '../cases/behaviour.tsv');

test.skipIf(!existsSync(CASES))('faults that users of other tools report', () => {
  const cases = readFileSync(CASES, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
  const passed = cases.filter(([, label, text]) => model.classify(text).label === label).length;
  console.log(`behaviour: ${passed} of ${cases.length}`);
  expect(passed).toBeGreaterThanOrEqual(23);
});
