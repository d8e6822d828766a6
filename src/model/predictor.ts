import { CLASS_COUNT, NEUTRAL } from '../base/labels.js';
import type { Batch, Scorer } from '../recipes/scorer.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { scanner } from '../text/scanner.js';
import { MAX_SEGMENT_TOKENS, phraseWindow, segmentEnd } from '../text/segments.js';
import type { Overlay } from './overlay.js';
import { SegmentMean } from './pooling.js';

/** Scoring is synchronous, so all models can share this scratch space. */
const probabilities = new Float64Array(CLASS_COUNT);
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Takes texts of any length to probabilities. What `predict` and `predictPhrase` return lasts until the next call. */
export class Predictor {
  constructor(
    readonly scorer: Scorer,
    private readonly overlay?: Overlay,
  ) {}

  predict(text: string): Float64Array {
    this.scan(text);
    return this.score();
  }

  /** The probabilities of all texts, one after another. */
  predictMany(texts: readonly string[]): Float64Array<ArrayBuffer> {
    const all = new Float64Array(CLASS_COUNT * texts.length);
    this.scoreEach(texts.length, (index) => this.scan(texts[index]), all);
    return all;
  }

  /** Like `predictMany`, into `all`, for ranges of valid UTF-8. */
  predictManyUtf8(bytes: Uint8Array, starts: Int32Array, ends: Int32Array, all: Float64Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const scanRange = (index: number): void => {
      const start = starts[index];
      const end = ends[index];
      if (this.overlay || end - start > MAX_TEXT_LENGTH) this.scan(decoder.decode(bytes.subarray(start, end)));
      else scanner.scanUtf8(view, start, end);
    };
    this.scoreEach(starts.length, scanRange, all);
  }

  predictPhrase(text: string, start: number, end: number): Float64Array {
    const phrase = text.slice(start, end);
    if (!this.scorer.scorePhrase) return this.predict(phrase);
    const [before, inside, after] = [text.slice(0, start), phrase, text.slice(end)].map((part) => this.rewrite(part));
    scanner.scanRewritten(this.overlay ? before + inside + after : text);
    const window = phraseWindow(before.length, before.length + inside.length);
    if (!window) return this.predict(phrase);
    this.scorer.scorePhrase(window, probabilities);
    return probabilities;
  }

  private rewrite(text: string): string {
    return this.overlay ? this.overlay.rewrite(text) : text;
  }

  private scan(text: string): void {
    if (this.overlay) this.overlay.scan(text);
    else scanner.scan(text);
  }

  private scoreEach(count: number, scan: (index: number) => void, all: Float64Array): void {
    const { batch } = this.scorer;
    const waiting: number[] = [];
    for (let index = 0; index < count; index++) {
      scan(index);
      if (batch && scanner.count > 0 && scanner.count <= MAX_SEGMENT_TOKENS) {
        batch.put(waiting.length, 0, scanner.count);
        if (waiting.push(index) === batch.capacity) flush(batch, waiting, all);
      } else {
        if (batch) flush(batch, waiting, all);
        copyProbabilities(this.score(), 0, all, index);
      }
    }
    if (batch) flush(batch, waiting, all);
  }

  /** Scores the scanned text. */
  private score(): Float64Array {
    if (scanner.count > MAX_SEGMENT_TOKENS) this.scoreSegments();
    else if (scanner.count > 0) this.scorer.score(0, scanner.count, probabilities);
    else probabilities.fill(0)[NEUTRAL] = 1;
    return probabilities;
  }

  private scoreSegments(): void {
    const mean = new SegmentMean();
    for (let first = 0; first < scanner.count; ) {
      const end = segmentEnd(first);
      this.scorer.score(first, end, probabilities);
      mean.add(probabilities, 0, end - first);
      first = end;
    }
    mean.write(probabilities);
  }
}

function copyProbabilities(from: Float64Array, fromRow: number, to: Float64Array, toRow: number): void {
  for (let label = 0; label < CLASS_COUNT; label++)
    to[CLASS_COUNT * toRow + label] = from[CLASS_COUNT * fromRow + label];
}

function flush(batch: Batch, waiting: number[], all: Float64Array): void {
  if (waiting.length === 0) return;
  const scored = new Float64Array(CLASS_COUNT * waiting.length);
  batch.score(waiting.length, scored);
  for (const [slot, index] of waiting.entries()) copyProbabilities(scored, slot, all, index);
  waiting.length = 0;
}
