import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/base/random.js';
import { compileNetwork, DIMENSIONS, FOLDED, Network, networkLayout, WEIGHT_COUNT } from '../../../src/core/network.js';
import { LearningNetwork } from '../../../src/core/network-training.js';
import { load } from '../../../src/index.js';
import { MOST_ROWS_IN_TEXT } from '../../../src/recipes/default/encoder.js';
import { readDefaultModel } from '../../../src/recipes/default/index.js';
import { WordTable } from '../../../src/text/words/word-table.js';
import { restore } from '../../../src/train/recipes/default/quantise.js';

const FILTERS = FOLDED / 4;
const HIDDEN = 32;
const model = readDefaultModel((await load()).file.section('scorer'));
const vectors = restore(model.vectors);
const kernel = await compileNetwork();

/** The network written out plainly, in 64-bit numbers. */
function reference(rows, weights, allVectors = vectors) {
  let offset = 0;
  const layer = (inputs, outputs) => {
    const start = offset;
    offset += (inputs + 1) * outputs;
    const weight = (input, output) => weights[start + input * outputs + output];
    return (values) =>
      Array.from({ length: outputs }, (_, to) =>
        values.reduce((sum, value, from) => sum + value * weight(from, to), weight(inputs, to)),
      );
  };
  const [fold, hide, decide] = [layer(DIMENSIONS, FOLDED), layer(2 * FILTERS, HIDDEN), layer(HIDDEN, 4)];
  expect(offset).toBe(WEIGHT_COUNT);
  const words = rows.map((row) => fold([...allVectors.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS)]));
  const pooled = new Array(2 * FILTERS).fill(0);
  for (let filter = 0; filter < FILTERS; filter++) {
    let context = 0;
    for (let token = 0; token + 1 < words.length; token++) {
      const [self, , add, gate] = [0, 1, 2, 3].map((part) => words[token][part * FILTERS + filter]);
      const feature = Math.max(0, context + self + words[token + 1][FILTERS + filter]);
      const keep = (1 + gate / Math.hypot(1, gate)) / 2;
      context = keep * context + (1 - keep) * add;
      pooled[filter] = Math.max(pooled[filter], feature);
      pooled[FILTERS + filter] += feature / (words.length + 4);
    }
  }
  const odds = decide(hide(pooled).map((sum) => Math.max(0, sum)))
    .slice(0, 3)
    .map(Math.exp);
  return odds.map((value) => value / (odds[0] + odds[1] + odds[2]));
}

function largestError(rows) {
  const network = new Network(kernel.instantiate(networkLayout(model.vectors, model.message, MOST_ROWS_IN_TEXT)));
  const probabilities = new Float64Array(3);
  network.rows.set(rows);
  network.predict(rows.length, probabilities);
  return Math.max(
    ...reference(rows, model.message.weights).map((value, label) => Math.abs(value - probabilities[label])),
  );
}

test('the 16-bit kernel matches the plain network', async () => {
  const rows = fc.array(fc.nat(model.vocabulary.rowCount - 1), { minLength: 1, maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(rows, (words) => largestError([...words, 0]) < 0.02),
    { seed: 1, numRuns: 60 },
  );
});

test.each(['wonderful', 'horrible'])('the longest segment of "%s" overflows nothing', (word) => {
  const row = model.vocabulary.rows[WordTable.unpack(model.vocabulary.words).findWord(word)];
  expect(largestError([...new Array(MOST_ROWS_IN_TEXT - 1).fill(row), 0])).toBeLessThan(0.05);
});

test('a training step moves every weight and vector down the slope of the plain loss', async () => {
  const random = new Random(1);
  const start = Float32Array.from({ length: 5 * DIMENSIONS }, () => 2 * random.next() - 1);
  const network = await LearningNetwork.create(start);
  network.randomiseFilters(random);
  network.randomiseHead(random);
  const weights = network.weights.slice();
  const rows = [1, 2, 3, 2, 4, 0];
  const loss = () => -Math.log(reference(rows, weights, start)[2]);

  network.words.set(rows);
  expect(network.learn(rows.length, { target: [0, 0, 1], offsets: [0, 0, 0], weight: 1 }, 0)).toBeCloseTo(loss(), 4);
  network.step(0.01, 0.01);

  let checked = 0;
  for (const [before, after] of [
    [weights, network.weights],
    [start, network.vectors],
  ]) {
    for (let draw = 0; draw < 150; draw++) {
      const index = random.below(before.length);
      const [value, lossBefore] = [before[index], loss()];
      before[index] += 1e-4;
      const rise = loss() - lossBefore;
      before[index] = value;
      if (Math.abs(rise) < 1e-7) continue;
      expect(Math.sign(after[index] - value)).toBe(-Math.sign(rise));
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(150);
});
