import { Random } from '../../../src/base/random.js';
import { collectRows } from '../../../src/train/learners/rows.js';

/** Three overlapping classes, in the ratio 3:5:2, with values that are multiples of 1/16. */
export function problem(count, { seed = 7, denseCount = 3, sparseCount = 4, noise = 3 } = {}) {
  const random = new Random(seed);
  const labels = Uint8Array.from({ length: count }, (_, row) => [0, 1, 1, 2, 0, 1, 1, 2, 0, 1][row % 10]);
  const rows = collectRows({ denseCount, sparseCount }, count, (index, row) => {
    for (let feature = 0; feature < denseCount; feature++) {
      const signal = feature % 3 === labels[index] ? 1 : 0;
      row.dense[feature] = Math.round(16 * (signal + noise * random.next())) / 16;
    }
    row.count = 0;
    for (let feature = sparseCount - 1; feature >= 0; feature--) {
      if (random.next() > (feature === labels[index] ? 0.5 : 0.2)) continue;
      row.indices[row.count] = feature;
      row.values[row.count++] = 1 + random.below(2) / 2;
    }
  });
  return { rows, labels };
}
