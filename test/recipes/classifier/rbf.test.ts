import { describe, expect, it } from 'vitest';
import { DataError } from '../../../src/base/errors.js';
import { PartsReader } from '../../../src/base/parts.js';
import { createClassifier } from '../../../src/recipes/classifier/index.js';
import { fitClassifier } from '../../../src/train/learners/index.js';
import { learnerSettings } from '../../../src/train/learners/options.js';
import { predictRows, readRow } from '../../../src/train/learners/rows.js';
import { problem } from '../../train/learners/problem.js';

async function fitted({ rows, labels }, options) {
  const parts = await fitClassifier(rows, labels, learnerSettings({ learner: 'rbf-svm', ...options }));
  return { parts, classifier: await createClassifier(new PartsReader(parts), rows) };
}

function decisionsOf(classifier, rows, row) {
  readRow(rows, row, classifier.row);
  classifier.score(new Float64Array(3));
  return [...classifier.decisions];
}

/** LIBSVM's formula, one support vector at a time. */
function plainDecisions(parts, rows, row) {
  const count = parts.classStarts[3];
  const distances = new Float64Array(count);
  const add = (value, column) =>
    column.forEach((steps, vector) => {
      distances[vector] += (value - steps * parts.step) ** 2;
    });
  for (let feature = 0; feature < rows.denseCount; feature++) {
    add(rows.dense[row * rows.denseCount + feature], parts.dense.subarray(feature * count, (feature + 1) * count));
  }
  for (let feature = 0; feature < rows.sparseCount; feature++) {
    const column = new Int16Array(count);
    for (let at = parts.offsets[feature]; at < parts.offsets[feature + 1]; at++)
      column[parts.vectors[at]] = parts.values[at];
    const entry = rows.indices.subarray(0, rows.offsets[row + 1]).indexOf(feature, rows.offsets[row]);
    add(entry < 0 ? 0 : rows.values[entry], column);
  }
  const sum = (label, slot) => {
    let total = 0;
    for (let vector = parts.classStarts[label]; vector < parts.classStarts[label + 1]; vector++) {
      total += parts.coefficients[2 * vector + slot] * Math.exp(-parts.gamma * distances[vector]);
    }
    return total;
  };
  return [sum(0, 0) + sum(1, 0), sum(0, 1) + sum(2, 0), sum(1, 1) + sum(2, 1)].map(
    (value, pair) => value - parts.rho[pair],
  );
}

describe('the RBF classifier', async () => {
  const shape = { denseCount: 9, sparseCount: 20, noise: 6 };
  const test = problem(21, { ...shape, seed: 8 }).rows;
  const { parts, classifier } = await fitted(problem(700, shape), { cost: 512, gamma: 2 ** -11 });

  it("gives the decision values of scikit-learn's SVC", async () => {
    const small = await fitted(problem(200), { cost: 512, gamma: 2 ** -6, classWeights: { positive: 2, negative: 3 } });
    const { rows } = problem(4, { seed: 8 });
    const expected = [
      2.0713, 0.6621, -0.4486, -2.6998, -1.8726, 0.3346, -2.8757, 2.2957, 3.6571, 3.0833, -0.9231, -3.841,
    ];
    expect([...small.parts.classStarts]).toEqual([0, 42, 95, 119]);
    expect([0, 1, 2, 3].flatMap((row) => decisionsOf(small.classifier, rows, row))).toEqual(
      expected.map((value) => expect.closeTo(value, 3)),
    );
  });

  it.each([2 ** -11, 0.05, 8])('agrees with the plain formula at gamma %f', async (gamma) => {
    const changed = await createClassifier(new PartsReader({ ...parts, gamma }), test);
    for (let row = 0; row < test.count; row++) {
      const expected = plainDecisions({ ...parts, gamma }, test, row);
      expect(decisionsOf(changed, test, row)).toEqual(expected.map((value) => expect.closeTo(value, 6)));
    }
  });

  it('scores a batch as it scores single rows, to the last bit', async () => {
    const { batch } = classifier;
    const batched = [];
    for (let first = 0; first < test.count; first += batch.capacity) {
      const count = Math.min(batch.capacity, test.count - first);
      const probabilities = new Float64Array(3 * count);
      for (let slot = 0; slot < count; slot++) {
        readRow(test, first + slot, classifier.row);
        batch.put(slot);
      }
      batch.score(count, probabilities);
      batched.push(...probabilities);
    }
    expect(batched).toEqual([...(await predictRows(parts, test))]);
  });

  it('shortens a row that would overflow, and keeps its direction', () => {
    const times = (factor) => ({
      ...test,
      dense: test.dense.map((x) => x * factor),
      values: test.values.map((x) => x * factor),
    });
    const longest = decisionsOf(classifier, times(2 ** 10), 0);
    expect(decisionsOf(classifier, times(2 ** 30), 0)).toEqual(longest);
    expect(longest.every(Number.isFinite)).toBe(true);
  });

  it.each([
    ['vectors', parts.vectors.with(0, 65_535)],
    ['classStarts', parts.classStarts.with(1, -1)],
    ['offsets', parts.offsets.with(1, 2 ** 30)],
    ['dense', parts.dense.subarray(1)],
    ['gamma', -1],
    ['step', 0],
    ['calibration', new Float64Array(3)],
  ])('refuses a model whose %s is altered', async (name, value) => {
    await expect(createClassifier(new PartsReader({ ...parts, [name]: value }), test)).rejects.toThrow(DataError);
  });
});
