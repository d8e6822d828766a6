import type { PartsReader } from '../../base/parts.js';
import type { PhraseWindow } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { createClassifier, RowScorer } from '../classifier/index.js';
import type { Scorer } from '../scorer.js';
import { Features } from './features.js';

/** A scorer has a `message` stage, and may have a `phrase` stage. */
export async function createScorer(parts: PartsReader): Promise<Scorer> {
  const message = await openStage(parts.section('message'));
  parts.check(!message.features.hasContext, 'message.features', 'give a message a context');
  if (!parts.has('phrase')) return message;
  const phrase = await openStage(parts.section('phrase'));
  const scorePhrase = (tokens: Tokens, window: PhraseWindow, probabilities: Float64Array): void => {
    if (phrase.features.hasContext) message.score(tokens, window.first, window.end, probabilities);
    phrase.features.setContext(probabilities, phrase.classifier.row);
    phrase.score(tokens, window.phraseFirst, window.phraseEnd, probabilities);
  };
  return Object.assign(message, { scorePhrase });
}

export async function openStage(stage: PartsReader): Promise<RowScorer<Features>> {
  const features = await Features.open(stage.section('features'));
  return new RowScorer(features, await createClassifier(stage.section('classifier'), features.shape));
}
