import { describe, expect, it } from 'vitest';
import { encodeParts } from '../../../src/model/format.js';
import { fitClassifier } from '../../../src/train/learners/index.js';
import { LEARNERS, learnerSettings } from '../../../src/train/learners/options.js';
import { predictRows, selectRows } from '../../../src/train/learners/rows.js';
import { problem } from './problem.js';

const best = (values, row) =>
  [0, 1, 2].reduce((one, other) => (values[3 * row + other] > values[3 * row + one] ? other : one));

describe.each(LEARNERS)('fitClassifier with %s', (learner) => {
  const settings = learnerSettings({ learner, gamma: 0.05, cost: 1 });
  const { rows, labels } = problem(300);

  it('gives the same bytes for the same data and seed', async () => {
    const [first, second] = [await fitClassifier(rows, labels, settings), await fitClassifier(rows, labels, settings)];
    expect(encodeParts(second)).toEqual(encodeParts(first));
  });

  it.each([0, 1, 2])('gives class %i no probability if the data lacks it', async (absent) => {
    const chosen = [...labels.keys()].filter((row) => labels[row] !== absent);
    const some = selectRows(rows, chosen);
    const gold = Uint8Array.from(chosen, (row) => labels[row]);
    const probabilities = await predictRows(await fitClassifier(some, gold, settings), some);
    expect(probabilities.filter((_, index) => index % 3 === absent).every((value) => value === 0)).toBe(true);
    expect(gold.filter((label, row) => best(probabilities, row) === label).length / gold.length).toBeGreaterThan(0.7);
  });

  it('is certain of the only class', async () => {
    const parts = await fitClassifier(rows, new Uint8Array(rows.count).fill(2), settings);
    expect([...(await predictRows(parts, selectRows(rows, [0])))]).toEqual([0, 0, 1]);
  });

  it('calibrates for equally frequent classes, even with no class weights', async () => {
    const [training, test] = [problem(1500), problem(5000, { seed: 9 })];
    const parts = await fitClassifier(training.rows, training.labels, { ...settings, classWeights: 'none' });
    const probabilities = await predictRows(parts, test.rows);
    const shares = [0, 0, 0];
    let excessConfidence = 0;
    for (const [row, label] of test.labels.entries()) {
      const weight = 1 / (3 * [1500, 2500, 1000][label]);
      for (const each of [0, 1, 2]) shares[each] += weight * probabilities[3 * row + each];
      const predicted = best(probabilities, row);
      excessConfidence += weight * (probabilities[3 * row + predicted] - (predicted === label ? 1 : 0));
    }
    for (const share of shares) expect(Math.abs(share - 1 / 3)).toBeLessThan(0.03);
    expect(Math.abs(excessConfidence)).toBeLessThan(0.04);
  });

  it("keeps the learner's own decisions under temperature calibration", async () => {
    const parts = await fitClassifier(rows, labels, { ...settings, classWeights: 'none', calibration: 'temperature' });
    const [scores, probabilities] = [await predictRows(parts, rows, 'scores'), await predictRows(parts, rows)];
    expect([...labels.keys()].map((row) => best(probabilities, row))).toEqual(
      [...labels.keys()].map((row) => best(scores, row)),
    );
  });
});

it('leaves no listener on the process after training with LIBSVM', async () => {
  const before = process.listeners('unhandledRejection');
  const { rows, labels } = problem(20);
  await fitClassifier(rows, labels, learnerSettings({ learner: 'rbf-svm' }));
  expect(process.listeners('unhandledRejection')).toEqual(before);
});
