/** SentiStorm (Illecker 2015): preprocessor, tagger, TF-IDF with tag and lexicon features, and a support vector machine. */
import type { PartsReader } from '../../base/parts.js';
import { createClassifier, RowScorer } from '../classifier/index.js';
import type { Scorer } from '../scorer.js';
import { Extractor } from './extractor.js';

export async function createScorer(parts: PartsReader): Promise<Scorer> {
  const extractor = await Extractor.open(parts);
  return new RowScorer(extractor, await createClassifier(parts.section('classifier'), extractor.shape));
}
