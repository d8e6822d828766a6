import { describe, expect, test } from 'vitest';
import { scoreOpinions, scoreTargets } from '../../models/build/target-scores.js';
import { MODELS } from '../../src/base/shipped.js';
import { load } from '../../src/index.js';

/** Choose nothing by the test sets: models/build/opinion-thresholds.ts gives the development scores alone. */
const FLOORS = {
  default: [
    ['evaluation-only/targets/restaurants', 'macroRecall', 0.63],
    ['evaluation-only/targets/laptops', 'macroRecall', 0.65],
    ['evaluation-only/targets/restaurants', 'f1', 0.55],
    ['evaluation-only/targets/laptops', 'f1', 0.43],
  ],
  accurate: [
    ['targets/mams/test', 'accuracy', 0.82],
    ['targets/newsmtsc/test', 'macroRecall', 0.76],
    ['evaluation-only/targets/restaurants', 'macroRecall', 0.71],
    ['evaluation-only/targets/laptops', 'macroRecall', 0.73],
    ['evaluation-only/targets/restaurants', 'f1', 0.6],
    ['evaluation-only/targets/laptops', 'f1', 0.45],
  ],
};

describe.each(MODELS.filter((name) => name in FLOORS))('%s', async (name) => {
  const model = await load(name);

  test.each(FLOORS[name])('%s, %s', (set, measure, floor) => {
    const value = (measure === 'f1' ? scoreOpinions(model, set) : scoreTargets(model, set))[measure];
    console.log(
      `${name}, ${set}, ${measure === 'f1' ? 'F1 of opinions' : `${measure} of targets`}: ${(100 * value).toFixed(2)}`,
    );
    expect(value).toBeGreaterThanOrEqual(floor);
  });
});
