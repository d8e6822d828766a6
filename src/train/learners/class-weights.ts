import { LABELS } from '../../base/labels.js';
import { classSizes } from '../classes.js';
import type { ClassWeights } from './options.js';

export function resolveWeights(classWeights: ClassWeights, labels: Uint8Array): number[] {
  if (classWeights !== 'balanced')
    return LABELS.map((label) => (classWeights === 'none' ? 1 : (classWeights[label] ?? 1)));
  const sizes = classSizes(labels);
  return sizes.map((size) => (size > 0 ? Math.max(...sizes) / size : 1));
}
