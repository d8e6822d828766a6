import { VERDICT_LENGTH } from '../base/labels.js';
import type { Model } from '../model/model.js';
import type { Annotator } from './annotate.js';
import type { Texts } from './texts.js';

export function classifier(model: Model): Annotator {
  let probabilities = new Float64Array();
  return (texts) => {
    if (probabilities.length < VERDICT_LENGTH * texts.count)
      probabilities = new Float64Array(2 * VERDICT_LENGTH * texts.count);
    if (texts.arePhrases) predictPhrases(model, texts, probabilities);
    else predictMessages(model, texts, probabilities);
    return { probabilities };
  };
}

function predictMessages(
  { predictor }: Model,
  { bytes, starts, ends, count }: Texts,
  probabilities: Float64Array,
): void {
  predictor.predictManyUtf8(bytes, starts.subarray(0, count), ends, probabilities);
}

function predictPhrases({ predictor }: Model, texts: Texts, probabilities: Float64Array): void {
  for (let index = 0; index < texts.count; index++) {
    const phrase = texts.phraseAt(index);
    if (phrase)
      probabilities.set(predictor.predictPhrase(texts.at(index), phrase.start, phrase.end), VERDICT_LENGTH * index);
  }
}
