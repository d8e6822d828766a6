import { describe, expect, it } from 'vitest';
import { bootstrap } from '../../src/train/metrics/bootstrap.js';
import { measureCalibration } from '../../src/train/metrics/reliability.js';
import { metricsOf } from '../../src/train/metrics/scores.js';

const row = (positive, neutral, negative) => ({ positive, neutral, negative });
const TABLE_5_3 = row(row(1033, 393, 146), row(257, 1232, 151), row(56, 133, 412));
const near = (value) => expect.closeTo(value, 4);

describe('metricsOf', () => {
  it("gives the thesis's table 5.4 from its table 5.3", () => {
    expect(metricsOf(TABLE_5_3)).toMatchObject({
      count: 3813,
      accuracy: near(0.7021),
      fPosNeg: near(0.6685),
      fAllPredicted: near(0.7012),
      fAll: near(0.7029),
      macroRecall: near(0.698),
      classes: {
        positive: { recall: near(0.6571), precision: near(0.7675), f1: near(0.708), gold: 1572, predicted: 1346 },
        negative: { recall: near(0.6855), precision: near(0.5811), f1: near(0.629), gold: 601, predicted: 709 },
        neutral: { recall: near(0.7512), precision: near(0.7008), f1: near(0.7251), gold: 1640, predicted: 1758 },
      },
    });
  });

  it('gives full marks to perfect predictions of data that lacks a class', () => {
    const metrics = metricsOf(row(row(5, 0, 0), row(0, 3, 0), row(0, 0, 0)));
    expect(metrics).toMatchObject({ accuracy: 1, macroRecall: 1, fPosNeg: 1, fAll: 1, fAllPredicted: 1 });
  });
});

describe('bootstrap', () => {
  it.each([
    [100, 1000],
    [3813, 1000],
    [10_000_000, 1000],
  ])('gives the binomial interval of accuracy for %i examples', (count, resamples) => {
    const right = Math.round(0.35 * count);
    const metrics = metricsOf(row(row(right, count - 2 * right, 0), row(0, right, 0), row(0, 0, 0)));
    const [low, high] = bootstrap(metrics, resamples, 1).accuracy;
    const halfWidth = 1.96 * Math.sqrt((0.7 * 0.3) / count);
    expect(Math.abs((metrics.accuracy - low) / halfWidth - 1)).toBeLessThan(0.15);
    expect(Math.abs((high - metrics.accuracy) / halfWidth - 1)).toBeLessThan(0.15);
  });

  it('depends on the seed alone', () => {
    const metrics = metricsOf(TABLE_5_3);
    expect(bootstrap(metrics, 200, 1)).toEqual(bootstrap(metrics, 200, 1));
    expect(bootstrap(metrics, 200, 2)).not.toEqual(bootstrap(metrics, 200, 1));
  });
});

describe('measureCalibration', () => {
  it('weighs classes equally, however many examples each has', () => {
    const probabilities = Float64Array.from([0, 1, 2, 3].flatMap(() => [0.75, 0.25, 0]));
    expect(measureCalibration(Uint8Array.of(0, 0, 0, 1), probabilities)).toEqual({
      error: near(0.25),
      bins: [{ from: 0.7, to: 0.8, share: near(1), confidence: near(0.75), accuracy: near(0.5) }],
    });
  });
});
