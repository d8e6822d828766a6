import { CLASS_COUNT, NEUTRAL, VERDICT_LENGTH } from '../base/labels.js';
import { SegmentMean } from '../recipes/pooling.js';
import type { Batch, Scorer } from '../recipes/scorer.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { MAX_SEGMENT_TOKENS, phraseWindow, segmentsOf } from '../text/segments.js';
import { scan, scanRewritten, scanUtf8, type Tokens } from '../text/tokens.js';
import type { Overlay } from './overlay.js';

/** Scoring is synchronous, so all models can share this scratch space. */
const verdict = new Float64Array(VERDICT_LENGTH);
const probabilities = verdict.subarray(0, CLASS_COUNT);
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Takes texts of any length to verdicts. What `predict` and `predictPhrase` return lasts until the next call. */
export class Predictor {
  constructor(
    readonly scorer: Scorer,
    readonly overlay?: Overlay,
  ) {}

  /** The tokens of `text` as the model reads it. */
  scan(text: string): Tokens {
    return this.overlay ? this.overlay.scan(text) : scan(text);
  }

  predict(text: string): Float64Array {
    return this.score(this.scan(text));
  }

  /** The verdicts of all texts, one after another. */
  predictMany(texts: readonly string[]): Float64Array<ArrayBuffer> {
    const all = new Float64Array(VERDICT_LENGTH * texts.length);
    this.scoreEach(texts.length, (index) => this.scan(texts[index]), all);
    return all;
  }

  /** Like `predictMany`, into `all`, for ranges of valid UTF-8. */
  predictManyUtf8(bytes: Uint8Array, starts: Int32Array, ends: Int32Array, all: Float64Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const scanRange = (index: number): Tokens => {
      const start = starts[index];
      const end = ends[index];
      const needsString = this.overlay || end - start > MAX_TEXT_LENGTH;
      return needsString ? this.scan(decoder.decode(bytes.subarray(start, end))) : scanUtf8(view, start, end);
    };
    this.scoreEach(starts.length, scanRange, all);
  }

  predictPhrase(text: string, start: number, end: number): Float64Array {
    const phrase = text.slice(start, end);
    if (!this.scorer.scorePhrase) return this.predict(phrase);
    const [before, inside, after] = [text.slice(0, start), phrase, text.slice(end)].map((part) => this.rewrite(part));
    const tokens = scanRewritten(this.overlay ? before + inside + after : text);
    const window = phraseWindow(tokens, before.length, before.length + inside.length);
    if (!window) return this.predict(phrase);
    this.scorer.scorePhrase(tokens, window, probabilities);
    return verdict;
  }

  private rewrite(text: string): string {
    return this.overlay ? this.overlay.rewrite(text) : text;
  }

  private scoreEach(count: number, scanText: (index: number) => Tokens, all: Float64Array): void {
    const { batch } = this.scorer;
    const waiting: number[] = [];
    for (let index = 0; index < count; index++) {
      const tokens = scanText(index);
      if (batch && tokens.count > 0 && tokens.count <= MAX_SEGMENT_TOKENS) {
        batch.put(waiting.length, tokens, 0, tokens.count);
        if (waiting.push(index) === batch.capacity) flush(batch, waiting, all);
      } else {
        if (batch) flush(batch, waiting, all);
        copyProbabilities(this.score(tokens), 0, all, index);
      }
    }
    if (batch) flush(batch, waiting, all);
  }

  /** Scores any number of tokens as a message of their own. */
  score(tokens: Tokens, first = 0, end = tokens.count): Float64Array {
    if (end - first > MAX_SEGMENT_TOKENS) this.scoreSegments(tokens, first, end);
    else if (end > first) this.scorer.score(tokens, first, end, probabilities);
    else probabilities.fill(0)[NEUTRAL] = 1;
    return verdict;
  }

  private scoreSegments(tokens: Tokens, from: number, to: number): void {
    const mean = new SegmentMean();
    for (const { first, end } of segmentsOf(tokens, from, to)) {
      this.scorer.score(tokens, first, end, probabilities);
      mean.add(probabilities, 0, end - first);
    }
    mean.write(probabilities);
  }
}

function copyProbabilities(from: Float64Array, fromRow: number, to: Float64Array, toRow: number): void {
  for (let label = 0; label < CLASS_COUNT; label++)
    to[VERDICT_LENGTH * toRow + label] = from[CLASS_COUNT * fromRow + label];
}

function flush(batch: Batch, waiting: number[], all: Float64Array): void {
  if (waiting.length === 0) return;
  const scored = new Float64Array(CLASS_COUNT * waiting.length);
  batch.score(waiting.length, scored);
  for (const [slot, index] of waiting.entries()) copyProbabilities(scored, slot, all, index);
  waiting.length = 0;
}
