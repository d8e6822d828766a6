import { Random } from '../../base/random.js';
import { byLabel, type Confusion, METRICS, type MetricName, type Metrics, metricsOf, ratio } from './scores.js';

/** The 95% interval of each score. */
export type Intervals = Record<MetricName, [low: number, high: number]>;

const TAIL = 0.025;
/** Above this variance a binomial is as good as normal. */
const NORMAL_VARIANCE = 100;

function binomial(trials: number, chance: number, random: Random): number {
  if (chance > 0.5) return trials - binomial(trials, 1 - chance, random);
  if (chance === 0) return 0;
  const variance = trials * chance * (1 - chance);
  if (variance > NORMAL_VARIANCE) {
    const normal = Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
    return Math.round(trials * chance + normal * Math.sqrt(variance));
  }
  // Skip from one success to the next: the gaps are geometric.
  let successes = -1;
  for (let used = 0; used <= trials; successes++) {
    used += 1 + Math.floor(Math.log(1 - random.next()) / Math.log1p(-chance));
  }
  return successes;
}

/** The matrix of `count` examples drawn with replacement. Drawing it cell by cell takes no longer for more examples. */
function resample({ confusion, count }: Metrics, random: Random): Confusion {
  let examplesLeft = count;
  let drawsLeft = count;
  return byLabel((gold) =>
    byLabel((predicted) => {
      const drawn = binomial(drawsLeft, ratio(confusion[gold][predicted], examplesLeft), random);
      examplesLeft -= confusion[gold][predicted];
      drawsLeft -= drawn;
      return drawn;
    }),
  );
}

/** Percentile bootstrap intervals. */
export function bootstrap(metrics: Metrics, resamples: number, seed: number): Intervals {
  const random = new Random(seed);
  const samples = Array.from({ length: resamples }, () => metricsOf(resample(metrics, random)));
  const cut = Math.floor(TAIL * resamples);
  const intervalOf = (name: MetricName): [number, number] => {
    const sorted = Float64Array.from(samples, (sample) => sample[name]).sort();
    return [sorted[cut], sorted[resamples - 1 - cut]];
  };
  return Object.fromEntries(METRICS.map((name) => [name, intervalOf(name)])) as Intervals;
}
