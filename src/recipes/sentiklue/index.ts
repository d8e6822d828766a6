import { DataError } from '../../base/errors.js';
import type { Scorer } from '../scorer.js';

export function createScorer(): Promise<Scorer> {
  throw new DataError('the sentiklue recipe is not built yet');
}
