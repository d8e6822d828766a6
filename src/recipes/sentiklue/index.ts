import type { PartsReader } from '../../base/parts.js';
import type { PhraseWindow } from '../../text/segments.js';
import { batchOf, createClassifier } from '../classifier/index.js';
import type { Scorer } from '../scorer.js';
import { Features } from './features.js';

/** A scorer has a `message` stage, and may have a `phrase` stage. Each is `features` and a `classifier`. */
export async function createScorer(parts: PartsReader): Promise<Scorer> {
  const scorer = await createMessageScorer(parts.section('message'));
  if (parts.has('phrase')) scorer.scorePhrase = await createPhraseScorer(parts.section('phrase'), scorer);
  return scorer;
}

export async function createMessageScorer(stage: PartsReader): Promise<Scorer> {
  const features = await Features.open(stage.section('features'));
  stage.check(!features.hasContext, 'features', 'give a message a context');
  const classifier = await createClassifier(stage.section('classifier'), features.shape);
  const { row } = classifier;
  return {
    score(first: number, end: number, probabilities: Float64Array): void {
      features.extract(first, end, row);
      classifier.score(probabilities);
    },
    batch: batchOf(classifier, (first, end) => features.extract(first, end, row)),
  };
}

async function createPhraseScorer(stage: PartsReader, messages: Scorer): Promise<Scorer['scorePhrase']> {
  const features = await Features.open(stage.section('features'));
  const classifier = await createClassifier(stage.section('classifier'), features.shape);
  return (window: PhraseWindow, probabilities: Float64Array): void => {
    if (features.hasContext) messages.score(window.first, window.end, probabilities);
    features.setContext(probabilities, classifier.row);
    features.extract(window.phraseFirst, window.phraseEnd, classifier.row);
    classifier.score(probabilities);
  };
}
