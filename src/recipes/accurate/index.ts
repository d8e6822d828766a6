import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import { Transformer } from '../../core/transformer.js';
import type { Tokens } from '../../text/tokens.js';
import { createScorer as createQuickScorer } from '../default/index.js';
import { readPooling } from '../pooling.js';
import type { Scorer, TargetReading } from '../scorer.js';
import { PieceReader } from './piece-reader.js';
import { WordPieces } from './word-pieces.js';

/** The encoder would take minutes over the longest texts, so those of more tokens are left to the quick network. */
const MOST_TOKENS_ENCODED = 20_000;
/** The quick network is too sure of itself on longer texts, so the encoder reads them all. */
const MOST_TOKENS_GATED = 40;
/** A bar is a probability in this many steps. No probability is over the highest. */
export const BAR_STEPS = 255;

/**
 * A default model, the quick one, and an encoder for what that may get wrong. Each word piece has a bar, which is higher
 * the more often the quick network errs on texts that hold it, and a message is left to the quick network only if its
 * top probability is over all of its pieces' bars.
 */
export class AccurateScorer implements Scorer {
  readonly scorePhrase: Scorer['scorePhrase'];
  readonly wholePhraseIsMessage = true;
  readonly pooling: Scorer['pooling'];
  readonly pieces: PieceReader;
  private readonly bars: Uint8Array;
  /** The quick network's share in a result that the encoder has a part in. */
  private readonly quickShare: number;
  private readonly encoded = new Float64Array(CLASS_COUNT);

  constructor(
    parts: PartsReader,
    readonly quick: Scorer,
    readonly encoder: Transformer,
  ) {
    this.pieces = new PieceReader(new WordPieces(parts.section('vocabulary'), encoder.rowCount), encoder.rows);
    this.bars = parts.array('bars', Uint8Array, encoder.rowCount);
    this.quickShare = parts.number('quickShare', 0, 1);
    this.pooling = readPooling(parts);
    this.scorePhrase = quick.scorePhrase?.bind(quick);
  }

  score(tokens: Tokens, first: number, end: number, probabilities: Float64Array, isPooled = false): void {
    this.quick.score(tokens, first, end, probabilities);
    if (tokens.count > MOST_TOKENS_ENCODED) return;
    const count = this.pieces.read(tokens, first, end);
    if (!isPooled && end - first <= MOST_TOKENS_GATED && this.clearsBars(count, probabilities)) return;
    this.encodeMessage(count, this.encoded);
    for (let label = 0; label < CLASS_COUNT; label++) {
      probabilities[label] = this.quickShare * probabilities[label] + (1 - this.quickShare) * this.encoded[label];
    }
  }

  readTargets(tokens: Tokens, first: number, end: number): TargetReading | undefined {
    if (tokens.count > MOST_TOKENS_ENCODED) return undefined;
    const { encoder, pieces } = this;
    encoder.encode(pieces.read(tokens, first, end));
    return {
      judge: (from, to, probabilities) =>
        encoder.judge('target', pieces.offsets[from - first], pieces.offsets[to - first], probabilities),
    };
  }

  /** Whether the quick network's `probabilities` stand for the `count` pieces that were read last. */
  private clearsBars(count: number, probabilities: Float64Array): boolean {
    const confidence = BAR_STEPS * Math.max(probabilities[0], probabilities[1], probabilities[2]);
    return this.pieces.rows.subarray(0, count).every((row) => confidence > this.bars[row]);
  }

  /** What the encoder alone makes of the `count` pieces that were read last. */
  encodeMessage(count: number, probabilities: Float64Array): void {
    this.encoder.encode(count);
    this.encoder.judge('message', 0, count, probabilities);
  }
}

export async function createScorer(parts: PartsReader): Promise<AccurateScorer> {
  const quick = await createQuickScorer(parts.section('quick'));
  return new AccurateScorer(parts, quick, await Transformer.open(parts.section('encoder')));
}
