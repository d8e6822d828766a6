import { type Label, VERDICT_LENGTH } from '../base/labels.js';
import { PartsReader } from '../base/parts.js';
import type { RecipeName } from '../base/shipped.js';
import type { Scorer } from '../recipes/scorer.js';
import { isEnglishList } from '../text/language/english.js';
import { checkText, checkTexts } from '../text/limits.js';
import { explain } from './explain.js';
import { encodeParts } from './format.js';
import { Overlay, type UserLexicon } from './overlay.js';
import { findOpinions } from './parts/opinions.js';
import { checkPlace, checkTargets } from './parts/places.js';
import { classifySentences } from './parts/sentences.js';
import { classifyTargets } from './parts/targets.js';
import { Predictor } from './predictor.js';
import type { Provenance } from './provenance.js';
import { type Explanation, type Part, type Place, type Result, toResult } from './result.js';

export interface ModelInfo {
  recipe: RecipeName;
  /** The classes of its training data. Any other class has probability 0. */
  labels: Label[];
  /** Whether it learned from English alone, and so reads only the emoji and emoticons of a text in another language. */
  englishOnly: boolean;
  provenance: Provenance;
}

/**
 * A loaded sentiment model. Every method answers at once, and a text's result depends on nothing but the text.
 * A value that is no string is a `TypeError`; a text of more than 1 MiB is a `RangeError`.
 */
export class Model {
  /** The recipe, the labels and where the model came from. */
  readonly info: ModelInfo;
  readonly #file: PartsReader;
  readonly #overlay?: Overlay;
  readonly #predictor: Predictor;

  /** @internal Models come from `load` and `train`. */
  constructor(info: ModelInfo, file: PartsReader, scorer: Scorer) {
    this.info = info;
    this.#file = file;
    this.#overlay = file.has('overlay') ? new Overlay(file.section('overlay')) : undefined;
    this.#predictor = new Predictor(scorer, info.englishOnly, this.#overlay);
  }

  /** Labels one text. Empty or blank text is neutral. */
  classify(text: string): Result {
    return toResult(this.#predictor.predict(text));
  }

  /** The same results as `classify` gives, in order. */
  classifyMany(texts: Iterable<string>): Result[] {
    const list = checkTexts(texts);
    const probabilities = this.#predictor.predictMany(list);
    return list.map((_, index) => toResult(probabilities, VERDICT_LENGTH * index));
  }

  /** The polarity of `text.slice(start, end)` in its context. */
  classifyPhrase(text: string, start: number, end: number): Result {
    checkText(text);
    checkPlace(text, start, end, 'phrase');
    return toResult(this.#predictor.predictPhrase(text, start, end));
  }

  /** Each sentence, in order, with the result of its own words. */
  classifySentences(text: string): Part[] {
    return classifySentences(this.#predictor, text);
  }

  /** How the writer feels about the thing at `text.slice(start, end)`. */
  classifyTarget(text: string, start: number, end: number): Result {
    checkText(text);
    checkPlace(text, start, end, 'target');
    return classifyTargets(this.#predictor, text, [{ start, end }])[0];
  }

  /** The same results as `classifyTarget` gives, in order, from one reading of the text. */
  classifyTargets(text: string, targets: Iterable<Place>): Result[] {
    checkText(text);
    return classifyTargets(this.#predictor, text, checkTargets(text, targets));
  }

  /** The things that the text praises or blames, in order, each with the result of `classifyTarget`. */
  opinions(text: string): Part[] {
    return findOpinions(this.#predictor, text);
  }

  /** The result of `classify`, with each token's place and how much it adds to the score. */
  explain(text: string): Explanation {
    return explain(this.#predictor, text);
  }

  /**
   * A new model that reads the given words and phrases with the given scores; this one is unchanged.
   * @example model.withLexicon({ laggy: -1, 'chef kiss': 2, sick: 0 })
   */
  withLexicon(lexicon: UserLexicon): Model {
    const overlay = Overlay.partsFor(lexicon, this.#overlay);
    const englishOnly = this.info.englishOnly && isEnglishList(overlay.entries as string[]);
    const file = new PartsReader({ ...this.#file.parts, englishOnly, overlay });
    return new Model({ ...structuredClone(this.info), englishOnly }, file, this.#predictor.scorer);
  }

  /** The model file, which `load` reads. */
  toBytes(): Uint8Array {
    return encodeParts(this.#file.parts);
  }

  /** @internal The checked contents of the model file. */
  get file(): PartsReader {
    return this.#file;
  }

  /** @internal For callers that want bare probabilities, with no result objects. */
  get predictor(): Predictor {
    return this.#predictor;
  }
}
