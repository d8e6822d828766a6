import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { Classifier, FeatureRow, RowShape } from '../../core/feature-row.js';
import type { Tokens } from '../../text/tokens.js';
import type { Batch, Scorer } from '../scorer.js';

const KINDS = {
  linear: () => import('../../core/linear.js'),
  rbf: () => import('./rbf.js'),
};

/** Opens what `fitClassifier` made, for rows of the given shape. */
export async function createClassifier(parts: PartsReader, shape: RowShape): Promise<Classifier> {
  const { open } = await KINDS[parts.choice('kind', ['linear', 'rbf'])]();
  return open(parts, shape, parts.array('calibration', Float64Array, CLASS_COUNT + 1));
}

/** Writes the features of some tokens. */
export interface RowSource {
  extract(tokens: Tokens, first: number, end: number, row: FeatureRow): void;
}

/** The scorer of a recipe that takes a message to a row, and the row to a classifier. */
export class RowScorer<Features extends RowSource = RowSource> implements Scorer {
  readonly batch?: Batch;

  constructor(
    readonly features: Features,
    readonly classifier: Classifier,
  ) {
    const { batch, row } = classifier;
    this.batch = batch && {
      ...batch,
      put(slot, tokens, first, end) {
        features.extract(tokens, first, end, row);
        batch.put(slot);
      },
    };
  }

  score(tokens: Tokens, first: number, end: number, probabilities: Float64Array): void {
    this.features.extract(tokens, first, end, this.classifier.row);
    this.classifier.score(probabilities);
  }
}
