import { CLASS_COUNT } from '../../base/labels.js';
import { type Parts, PartsReader } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { createClassifier } from '../../recipes/classifier/index.js';
import { readRow } from '../rows.js';

/** A classifier's probabilities, or its scores before calibration: three for each row. */
export async function predictRows(
  parts: Parts,
  rows: FeatureRows,
  wanted: 'probabilities' | 'scores' = 'probabilities',
): Promise<Float64Array> {
  const classifier = await createClassifier(new PartsReader(parts), rows);
  const probabilities = new Float64Array(CLASS_COUNT);
  const all = new Float64Array(CLASS_COUNT * rows.count);
  for (let row = 0; row < rows.count; row++) {
    readRow(rows, row, classifier.row);
    classifier.score(probabilities);
    all.set(wanted === 'scores' ? classifier.scores : probabilities, CLASS_COUNT * row);
  }
  return all;
}
