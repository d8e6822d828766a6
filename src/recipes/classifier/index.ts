import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { RowShape } from '../../core/feature-row.js';
import type { Batch } from '../scorer.js';
import type { Classifier } from './classifier.js';

export type { Classifier } from './classifier.js';

const KINDS = {
  linear: () => import('./linear.js'),
  rbf: () => import('./rbf.js'),
};

/** Opens what `fitClassifier` made, for rows of the given shape. */
export async function createClassifier(parts: PartsReader, shape: RowShape): Promise<Classifier> {
  const { open } = await KINDS[parts.choice('kind', ['linear', 'rbf'])]();
  return open(parts, shape, parts.array('calibration', Float64Array, CLASS_COUNT + 1));
}

/** A scorer's `batch`, if the classifier gains from one. `extract` writes a message's features into `classifier.row`. */
export function batchOf({ batch }: Classifier, extract: (first: number, end: number) => void): Batch | undefined {
  return (
    batch && {
      capacity: batch.capacity,
      put(slot, first, end) {
        extract(first, end);
        batch.put(slot);
      },
      score: batch.score,
    }
  );
}
