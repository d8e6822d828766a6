import { LANES } from '#generated/wasm/train/newton';
import { CLASS_COUNT } from '../../base/labels.js';
import { Random } from '../../base/random.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { createNewtonSolver } from '../../core/newton.js';
import { createSgdSolver } from '../../core/sgd.js';
import { classSizes } from '../examples.js';
import type { Fitter } from './held-out.js';
import { type LearnerSettings, resolveWeights } from './options.js';
import { denseMoments } from './rows.js';

type Moments = ReturnType<typeof denseMoments>;

/** The intercept is not penalised, so centring leaves the solution as it is; but it is reached much sooner. */
function centred(rows: FeatureRows, { means, scales }: Moments): FeatureRows {
  const dense = new Float32Array(rows.dense.length);
  for (let start = 0; start < dense.length; start += rows.denseCount) {
    for (let feature = 0; feature < rows.denseCount; feature++) {
      dense[start + feature] = (rows.dense[start + feature] - means[feature]) * scales[feature];
    }
  }
  return { ...rows, dense };
}

/** A solver's weights as the weights of the features as they were extracted. */
function plainWeights(solved: Float32Array, { means, scales }: Moments): Float32Array {
  const columnCount = solved.length / LANES;
  const weights = new Float32Array(CLASS_COUNT * columnCount);
  for (let label = 0; label < CLASS_COUNT; label++) {
    for (let column = 0; column < columnCount; column++) {
      weights[CLASS_COUNT * column + label] = solved[LANES * column + label];
    }
    for (let feature = 0; feature < means.length; feature++) {
      const place = CLASS_COUNT * (1 + feature) + label;
      weights[place] *= scales[feature];
      weights[label] -= weights[place] * means[feature];
    }
  }
  return weights;
}

/** One class against the rest. As in LIBLINEAR, a class's weight multiplies the cost of its rows in its own problem. */
export async function createLinearFitter(
  rows: FeatureRows,
  labels: Uint8Array,
  { learner, penalty, cost, classWeights, standardize, seed }: LearnerSettings,
): Promise<Fitter> {
  const moments = denseMoments(rows, standardize);
  const createSolver = learner === 'sgd' ? createSgdSolver : createNewtonSolver;
  const objective = { logistic: learner === 'maxent', l1: penalty === 'l1' };
  const solver = await createSolver(centred(rows, moments), objective, new Random(seed));
  const weights = resolveWeights(classWeights, labels);
  return {
    isSlow: false,
    async fit(chosen) {
      solver.costs.fill(0);
      for (const [lane, size] of classSizes(chosen.map((row) => labels[row])).entries()) {
        if (size === 0) continue;
        for (const row of chosen)
          solver.costs[LANES * row + lane] = labels[row] === lane ? cost * weights[lane] : -cost;
      }
      solver.solve(chosen.length === rows.count);
      return { kind: 'linear', weights: plainWeights(solver.weights, moments) };
    },
  };
}
