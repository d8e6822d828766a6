import { NEGATIVE, POSITIVE } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import {
  compileNetwork,
  DIMENSIONS,
  Network,
  type NetworkKernel,
  type NetworkParts,
  type Quantised,
  readNetwork,
  readQuantised,
} from '../../core/network.js';
import type { PhraseWindow } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { type Pooling, readPooling } from '../pooling.js';
import type { Scorer } from '../scorer.js';
import { Encoder, MOST_ROWS_IN_TEXT } from './encoder.js';
import { contextRow } from './rows.js';
import { Vocabulary } from './vocabulary.js';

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
  const vocabulary = new Vocabulary(parts.section('vocabulary'));
  return {
    vocabulary,
    vectors: readQuantised(parts.section('vectors'), vocabulary.parts.rowCount * DIMENSIONS),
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
    this.encoder = new Encoder(vocabulary);
    this.message = new Network(kernel, vectors, message, MOST_ROWS_IN_TEXT);
    let network: Network | undefined;
    this.scorePhrase =
      phrase &&
      ((tokens, window, probabilities) => {
        network ??= new Network(kernel, vectors, phrase, MOST_ROWS_IN_TEXT);
        network.predict(this.encodePhrase(tokens, window, network.words, probabilities), probabilities);
      });
  }

  score(tokens: Tokens, first: number, end: number, probabilities: Float64Array): void {
    this.message.predict(this.encoder.encode(tokens, first, end, this.message.words), probabilities);
  }

  /** Writes the rows of a phrase, after one for its message's score, and returns their number. */
  encodePhrase(tokens: Tokens, window: PhraseWindow, rows: Int32Array, scratch: Float64Array): number {
    this.score(tokens, window.first, window.end, scratch);
    rows[0] = contextRow(scratch[POSITIVE] - scratch[NEGATIVE]);
    return this.encoder.encode(tokens, window.phraseFirst, window.phraseEnd, rows, 1);
  }
}

export async function createScorer(parts: PartsReader): Promise<Scorer> {
  return new DefaultScorer(await compileNetwork(), readDefaultModel(parts));
}
