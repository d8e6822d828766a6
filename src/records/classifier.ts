import { CLASS_COUNT } from '../base/labels.js';
import type { Model } from '../model/model.js';
import type { Annotator } from './annotate.js';
import type { Texts } from './texts.js';

export function classifier(model: Model): Annotator {
  let probabilities = new Float64Array();
  return (texts) => {
    if (probabilities.length < CLASS_COUNT * texts.count)
      probabilities = new Float64Array(2 * CLASS_COUNT * texts.count);
    if (texts.arePhrases) predictPhrases(model, texts, probabilities);
    else predictMessages(model, texts, probabilities);
    return { probabilities };
  };
}

function predictMessages({ predictor }: Model, texts: Texts, probabilities: Float64Array): void {
  probabilities.set(predictor.predictMany(Array.from({ length: texts.count }, (_, index) => texts.at(index))));
}

function predictPhrases({ predictor }: Model, texts: Texts, probabilities: Float64Array): void {
  for (let index = 0; index < texts.count; index++) {
    const phrase = texts.phraseAt(index);
    if (phrase)
      probabilities.set(predictor.predictPhrase(texts.at(index), phrase.start, phrase.end), CLASS_COUNT * index);
  }
}
