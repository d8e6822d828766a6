import { DataError } from '../../base/errors.js';
import type { Scorer } from '../scorer.js';

export function createScorer(): Promise<Scorer> {
  throw new DataError('the sentistorm recipe is not built yet');
}
