import { CLASS_COUNT, FOREIGN, NEUTRAL, VERDICT_LENGTH } from '../base/labels.js';
import { SegmentMean } from '../recipes/pooling.js';
import type { Batch, Scorer } from '../recipes/scorer.js';
import { isEnglish } from '../text/language/english.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { facesOf, MAX_SEGMENT_TOKENS, phraseWindow, type Span, segmentsOf } from '../text/segments.js';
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
    readonly englishOnly: boolean,
    readonly overlay?: Overlay,
  ) {}

  /** The tokens of `text` as the model reads it. */
  scan(text: string): Tokens {
    return this.overlay ? this.overlay.scan(text) : scan(text);
  }

  predict(text: string): Float64Array {
    return this.scoreText(this.scan(text));
  }

  private scoreText(tokens: Tokens, detect = isEnglish): Float64Array {
    const { count } = tokens;
    const fits = detect === isEnglish && count > 0 && count <= MAX_SEGMENT_TOKENS;
    if (!(fits && this.scorer.scoreIfEnglish)) return this.score(tokens, 0, count, detect(tokens));
    if (!this.scorer.scoreIfEnglish(tokens, probabilities)) return this.score(tokens, 0, count, false);
    verdict[FOREIGN] = 0;
    return verdict;
  }

  /** The verdicts of all texts, one after another. */
  predictMany(texts: readonly string[], detect = isEnglish): Float64Array<ArrayBuffer> {
    const all = new Float64Array(VERDICT_LENGTH * texts.length);
    this.scoreEach(texts.length, (index) => this.scan(texts[index]), all, detect);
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

  /** A phrase is in the language of its whole text. */
  predictPhrase(text: string, start: number, end: number): Float64Array {
    const phrase = text.slice(start, end);
    const [before, inside, after] = [text.slice(0, start), phrase, text.slice(end)].map((part) => this.rewrite(part));
    const tokens = scanRewritten(this.overlay ? before + inside + after : text);
    const english = isEnglish(tokens);
    const window = phraseWindow(tokens, before.length, before.length + inside.length);
    const isMessage =
      this.scorer.wholePhraseIsMessage && window?.phraseFirst === 0 && window.phraseEnd === tokens.count;
    if (!window || !this.scorer.scorePhrase || isMessage || this.setsAside(english)) {
      const alone = this.scan(phrase);
      return this.score(alone, 0, alone.count, english);
    }
    this.scorer.scorePhrase(tokens, window, probabilities);
    verdict[FOREIGN] = english ? 0 : 1;
    return verdict;
  }

  private rewrite(text: string): string {
    return this.overlay ? this.overlay.rewrite(text) : text;
  }

  private scoreEach(count: number, scanText: (index: number) => Tokens, all: Float64Array, detect = isEnglish): void {
    const { batch } = this.scorer;
    const waiting: number[] = [];
    for (let index = 0; index < count; index++) {
      const tokens = scanText(index);
      const english = batch && detect(tokens);
      if (english && tokens.count > 0 && tokens.count <= MAX_SEGMENT_TOKENS) {
        batch.put(waiting.length, tokens, 0, tokens.count);
        if (waiting.push(index) === batch.capacity) flush(batch, waiting, all);
      } else {
        if (batch) {
          flush(batch, waiting, all);
          this.score(tokens, 0, tokens.count, english);
        } else this.scoreText(tokens, detect);
        for (let at = 0; at < VERDICT_LENGTH; at++) all[VERDICT_LENGTH * index + at] = verdict[at];
      }
    }
    if (batch) flush(batch, waiting, all);
  }

  /** Scores any number of tokens as a message of their own, which is English or not. */
  score(tokens: Tokens, first = 0, end = tokens.count, english = true): Float64Array {
    const isOneSegment = end > first && end - first <= MAX_SEGMENT_TOKENS && !this.setsAside(english);
    if (isOneSegment) this.scorer.score(tokens, first, end, probabilities);
    else this.pool(tokens, this.segmentsToRead(tokens, first, end, english));
    verdict[FOREIGN] = english ? 0 : 1;
    return verdict;
  }

  segmentsToRead(tokens: Tokens, first: number, end: number, english: boolean): Span[] {
    return (this.setsAside(english) ? facesOf : segmentsOf)(tokens, first, end);
  }

  /** Whether the words of a text go unread. */
  setsAside(english: boolean): boolean {
    return !english && this.englishOnly;
  }

  private pool(tokens: Tokens, segments: readonly Span[]): void {
    const mean = new SegmentMean(this.scorer.pooling);
    probabilities.fill(0)[NEUTRAL] = 1;
    for (const [index, { first, end }] of segments.entries()) {
      this.scorer.score(tokens, first, end, probabilities, true);
      mean.add(probabilities, 0, end - first, (index + 1) / segments.length);
    }
    if (segments.length > 1) mean.write(probabilities);
  }
}

/** Scores the English texts that wait in the batch. */
function flush(batch: Batch, waiting: number[], all: Float64Array): void {
  if (waiting.length === 0) return;
  const scored = new Float64Array(CLASS_COUNT * waiting.length);
  batch.score(waiting.length, scored);
  for (const [slot, index] of waiting.entries()) {
    for (let label = 0; label < CLASS_COUNT; label++)
      all[VERDICT_LENGTH * index + label] = scored[CLASS_COUNT * slot + label];
    all[VERDICT_LENGTH * index + FOREIGN] = 0;
  }
  waiting.length = 0;
}
