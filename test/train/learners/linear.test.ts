import { describe, expect, it } from 'vitest';
import { fitClassifier } from '../../../src/train/learners/index.js';
import { learnerSettings } from '../../../src/train/learners/options.js';
import { predictRows } from '../../../src/train/learners/rows.js';
import { problem } from './problem.js';

const { rows, labels } = problem(200);
const WEIGHTS = [2, 1, 3];
const COST = 0.2;
const fitted = (options) =>
  fitClassifier(rows, labels, learnerSettings({ cost: COST, classWeights: { positive: 2, negative: 3 }, ...options }));

/** `liblinear-train -s SOLVER -c 0.2 -w0 2 -w2 3 -B 1000 -e 1e-9`: three intercepts, then three weights a feature. */
const LIBLINEAR = [
  [
    'maxent',
    'l2',
    0,
    '-0.546 -0.304 -0.14 0.972 -0.797 -0.177 -0.619 1.13 -0.757 -0.157 -0.426 0.74 0.496 -0.058 -0.759 -0.388 0.757 -0.731 -0.525 -0.463 1.161 0.029 0.14 -0.152',
  ],
  [
    'maxent',
    'l1',
    6,
    '-0.891 -0.713 -0.4 0.965 -0.732 -0.084 -0.56 1.17 -0.722 -0.035 -0.315 0.706 0.37 0 -0.671 -0.22 0.592 -0.63 -0.387 -0.186 1.204 0 0 0',
  ],
  [
    'linear-svm',
    'l2',
    2,
    '-0.229 -0.115 -0.035 0.419 -0.389 -0.07 -0.268 0.52 -0.314 -0.061 -0.193 0.299 0.233 -0.005 -0.394 -0.17 0.421 -0.398 -0.263 -0.286 0.58 0.001 0.063 -0.052',
  ],
  [
    'linear-svm',
    'l1',
    5,
    '-0.266 -0.166 -0.068 0.412 -0.359 -0.062 -0.257 0.505 -0.3 -0.047 -0.169 0.289 0.213 0 -0.367 -0.149 0.375 -0.364 -0.239 -0.24 0.564 0 0 -0.018',
  ],
];

/** Each class's objective after 40,000 epochs of scikit-learn's SGDClassifier, with alpha = 1 / (200 C). */
const SCIKIT_LEARN = [
  ['l2', [29.082, 19.61, 26.684]],
  ['l1', [31.165, 21.53, 29.011]],
];

describe('linear learners', () => {
  it.each(LIBLINEAR)('%s with %s finds the weights of LIBLINEAR solver %i', async (learner, penalty, _, printed) => {
    const { weights } = await fitted({ learner, penalty });
    const expected = printed.split(' ').map(Number);
    expect([...weights]).toEqual(expected.map((weight) => expect.closeTo(weight, 2)));
    expect([...weights].map((weight) => weight === 0)).toEqual(expected.map((weight) => weight === 0));
  });

  it.each(SCIKIT_LEARN)(
    "sgd with %s comes within half a percent of scikit-learn's objective",
    async (penalty, expected) => {
      const parts = await fitted({ learner: 'sgd', penalty });
      const scores = await predictRows(parts, rows, 'scores');
      for (const label of [0, 1, 2]) {
        const own = [...parts.weights].filter((_, index) => index > 2 && index % 3 === label);
        let objective = own.reduce((sum, weight) => sum + (penalty === 'l1' ? Math.abs(weight) : weight ** 2 / 2), 0);
        for (const [row, gold] of labels.entries()) {
          const [target, weight] = gold === label ? [1, WEIGHTS[label]] : [-1, 1];
          objective += COST * weight * Math.max(0, 1 - target * scores[3 * row + label]);
        }
        expect(objective / expected[label]).toBeCloseTo(1, 2);
      }
    },
  );

  it("gives the same probabilities, with standardize, whatever a dense feature's unit and origin", async () => {
    const moved = { ...rows, dense: rows.dense.map((value, index) => (index % 3 === 0 ? 100 * value + 500 : value)) };
    const settings = learnerSettings({ standardize: true });
    const [plain, scaled] = await Promise.all(
      [rows, moved].map(async (each) => predictRows(await fitClassifier(each, labels, settings), each)),
    );
    expect([...scaled]).toEqual([...plain].map((probability) => expect.closeTo(probability, 2)));
  });
});
