import { CONTEXT_ROWS, FIRST_CONTEXT_ROW } from '#generated/wasm/network';
import { NEGATIVE, POSITIVE } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import {
  compileNetwork,
  DIMENSIONS,
  Network,
  type NetworkKernel,
  type NetworkParts,
  networkLayout,
  type Quantised,
  readNetwork,
  readQuantised,
} from '../../core/network.js';
import { isEnglish } from '../../text/language/english.js';
import type { PhraseWindow } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { type Pooling, readPooling } from '../pooling.js';
import type { Scorer } from '../scorer.js';
import { Encoder, encoderLayout, MOST_ROWS_IN_TEXT } from './encoder.js';
import { readVocabulary, type Vocabulary } from './vocabulary.js';

/** A default model's checked parts. The two networks share the word vectors. */
export interface DefaultModel {
  vocabulary: Vocabulary;
  vectors: Quantised;
  message: NetworkParts;
  phrase?: NetworkParts;
  wholePhraseIsMessage?: boolean;
  pooling?: Pooling;
}

export function readDefaultModel(parts: PartsReader): DefaultModel {
  const vocabulary = readVocabulary(parts.section('vocabulary'));
  return {
    vocabulary,
    vectors: readQuantised(parts.section('vectors'), vocabulary.rowCount * DIMENSIONS),
    message: readNetwork(parts.section('message')),
    phrase: parts.has('phrase') ? readNetwork(parts.section('phrase')) : undefined,
    wholePhraseIsMessage: parts.has('wholePhraseIsMessage') && parts.flag('wholePhraseIsMessage'),
    pooling: readPooling(parts),
  };
}

export class DefaultScorer implements Scorer {
  readonly scorePhrase?: Scorer['scorePhrase'];
  readonly wholePhraseIsMessage?: boolean;
  readonly pooling?: Pooling;
  private readonly encoder: Encoder;
  private readonly message: Network;

  constructor(kernel: NetworkKernel, model: DefaultModel) {
    const { vocabulary, vectors, message, phrase } = model;
    this.wholePhraseIsMessage = model.wholePhraseIsMessage;
    this.pooling = model.pooling;
    const layout = { ...networkLayout(vectors, message, MOST_ROWS_IN_TEXT), ...encoderLayout(vocabulary) };
    const instance = kernel.instantiate(layout);
    this.encoder = new Encoder(instance);
    this.message = new Network(instance);
    let network: Network | undefined;
    this.scorePhrase =
      phrase &&
      ((tokens, window, probabilities) => {
        network ??= new Network(kernel.instantiate(networkLayout(vectors, phrase, MOST_ROWS_IN_TEXT)));
        const rows = this.encodePhrase(tokens, window, probabilities);
        network.rows.set(rows);
        network.predict(rows.length, probabilities);
      });
  }

  score(tokens: Tokens, first: number, end: number, probabilities: Float64Array): void {
    this.message.predict(this.encoder.encode(tokens, first, end), probabilities);
  }

  scoreIfEnglish(tokens: Tokens, probabilities: Float64Array): boolean {
    const { count } = tokens;
    if (!isEnglish(tokens, 0, count, this.encoder.take(tokens, 0, count))) return false;
    this.message.predict(this.encoder.finish(0, count), probabilities);
    return true;
  }

  /** The rows of a phrase, after one for its message's score. They last until the next call. */
  encodePhrase(tokens: Tokens, window: PhraseWindow, scratch: Float64Array): Int32Array {
    this.score(tokens, window.first, window.end, scratch);
    const { encoder } = this;
    const score = scratch[POSITIVE] - scratch[NEGATIVE];
    encoder.rows[0] = FIRST_CONTEXT_ROW + Math.round(((score + 1) / 2) * (CONTEXT_ROWS - 1));
    return encoder.rows.subarray(0, encoder.encode(tokens, window.phraseFirst, window.phraseEnd, 1));
  }
}

export async function createScorer(parts: PartsReader): Promise<Scorer> {
  return new DefaultScorer(await compileNetwork(), readDefaultModel(parts));
}
