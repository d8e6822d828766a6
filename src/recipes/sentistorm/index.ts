/** SentiStorm (Illecker 2015): preprocessor, tagger, TF-IDF with tag and lexicon features, and a support vector machine. */
import type { PartsReader } from '../../base/parts.js';
import { batchOf, createClassifier } from '../classifier/index.js';
import type { Scorer } from '../scorer.js';
import { Extractor } from './extractor.js';

export async function createScorer(parts: PartsReader): Promise<Scorer> {
  const extractor = await Extractor.open(parts);
  const classifier = await createClassifier(parts.section('classifier'), extractor.shape);
  const extract = (first: number, end: number): void => extractor.extract(first, end, classifier.row);
  return {
    score(first, end, probabilities) {
      extract(first, end);
      classifier.score(probabilities);
    },
    batch: batchOf(classifier, extract),
  };
}
