import { CLASS_COUNT, NEUTRAL } from '../base/labels.js';
import type { Batch, Scorer } from '../recipes/scorer.js';
import { Scanner } from '../text/scanner.js';
import { MAX_SEGMENT_TOKENS, phraseWindow, segmentEnd } from '../text/segments.js';
import type { Overlay } from './overlay.js';
import { SegmentMean } from './pooling.js';

/** Scoring is synchronous, so all models can share this scratch space. */
const scanner = new Scanner();
const probabilities = new Float64Array(CLASS_COUNT);

/** Takes texts of any length to probabilities. What `predict` and `predictPhrase` return lasts until the next call. */
export class Predictor {
  constructor(
    readonly scorer: Scorer,
    private readonly overlay?: Overlay,
  ) {}

  predict(text: string): Float64Array {
    return this.score(this.scan(text));
  }

  /** The probabilities of all texts, one after another. */
  predictMany(texts: readonly string[]): Float64Array<ArrayBuffer> {
    const all = new Float64Array(CLASS_COUNT * texts.length);
    const { batch } = this.scorer;
    const waiting: number[] = [];
    for (let index = 0; index < texts.length; index++) {
      const tokens = this.scan(texts[index]);
      if (batch && tokens.count > 0 && tokens.count <= MAX_SEGMENT_TOKENS) {
        batch.put(waiting.length, tokens, 0, tokens.count);
        if (waiting.push(index) === batch.capacity) flush(batch, waiting, all);
      } else {
        if (batch) flush(batch, waiting, all);
        copyProbabilities(this.score(tokens), 0, all, index);
      }
    }
    if (batch) flush(batch, waiting, all);
    return all;
  }

  predictPhrase(text: string, start: number, end: number): Float64Array {
    const phrase = text.slice(start, end);
    if (!this.scorer.scorePhrase) return this.predict(phrase);
    const [before, inside, after] = [text.slice(0, start), phrase, text.slice(end)].map((part) => this.rewrite(part));
    const tokens = scanner.scanTrusted(this.overlay ? before + inside + after : text);
    const window = phraseWindow(tokens, before.length, before.length + inside.length);
    if (!window) return this.predict(phrase);
    this.scorer.scorePhrase(tokens, window, probabilities);
    return probabilities;
  }

  private rewrite(text: string): string {
    return this.overlay ? this.overlay.rewrite(text, scanner.scan(text)) : text;
  }

  private scan(text: string): Scanner {
    scanner.scan(text);
    if (!this.overlay) return scanner;
    const rewritten = this.overlay.rewrite(text, scanner);
    return rewritten === text ? scanner : scanner.scanTrusted(rewritten);
  }

  private score(tokens: Scanner): Float64Array {
    if (tokens.count > MAX_SEGMENT_TOKENS) this.scoreSegments(tokens);
    else if (tokens.count > 0) this.scorer.score(tokens, 0, tokens.count, probabilities);
    else probabilities.fill(0)[NEUTRAL] = 1;
    return probabilities;
  }

  private scoreSegments(tokens: Scanner): void {
    const mean = new SegmentMean();
    for (let first = 0; first < tokens.count; ) {
      const end = segmentEnd(tokens, first);
      this.scorer.score(tokens, first, end, probabilities);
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
