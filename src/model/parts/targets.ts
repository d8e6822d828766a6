import { CLASS_COUNT, FOREIGN, VERDICT_LENGTH } from '../../base/labels.js';
import { countWhile } from '../../base/search.js';
import type { TargetReading } from '../../recipes/scorer.js';
import { CONTRAST, clauseOf, JOINT } from '../../text/grammar/clauses.js';
import { sentencesOf } from '../../text/grammar/sentences.js';
import { isEnglish } from '../../text/language/english.js';
import { MAX_SEGMENT_TOKENS, type Span, segmentsOf, tokensAt } from '../../text/segments.js';
import { scan, type Tokens } from '../../text/tokens.js';
import type { Predictor } from '../predictor.js';
import { type Place, type Result, toResult } from '../result.js';
import { scanWithEntries } from './places.js';

/** A target head reads whole sentences together up to this many tokens: a tweet, or two sentences of a review. */
const PASSAGE_TOKENS = 48;

const verdict = new Float64Array(VERDICT_LENGTH);
const probabilities = verdict.subarray(0, CLASS_COUNT);

export function classifyTargets(predictor: Predictor, text: string, places: readonly Place[]): Result[] {
  const written = scan(text);
  const entries = predictor.overlay?.entriesIn(written);
  const { tokens, spans } = entries?.length
    ? scanWithEntries(text, entries, places)
    : { tokens: written, spans: places.map(({ start, end }) => tokensAt(written, start, end)) };
  const judge = new TargetJudge(predictor, tokens);
  if (spans.length === 1) return [judge.judge(spans[0])];
  // In the order of the text, each passage is read once.
  const results: Result[] = new Array(spans.length);
  const order = [...spans.keys()].sort((one, other) => spans[one].first - spans[other].first);
  for (const index of order) results[index] = judge.judge(spans[index]);
  return results;
}

/** Judges the targets among a text's tokens. What is read for a target depends on that target alone. */
export class TargetJudge {
  /** A target is in the language of its whole text. */
  readonly english: boolean;
  /** One that is longer than a segment counts as several. */
  readonly sentences: Span[];
  /** What the target head reads at a time; absent if the model has no head, or sets the words aside. */
  private readonly passages?: Span[];
  private last?: Span & { reading?: TargetReading };

  constructor(
    private readonly predictor: Predictor,
    private readonly tokens: Tokens,
  ) {
    const sentences = sentencesOf(tokens);
    const hasLong = sentences.some(({ first, end }) => end - first > MAX_SEGMENT_TOKENS);
    this.sentences = hasLong ? sentences.flatMap(({ first, end }) => segmentsOf(tokens, first, end)) : sentences;
    this.english = isEnglish(tokens);
    if (predictor.scorer.readTargets && !predictor.setsAside(this.english)) this.passages = passagesOf(this.sentences);
  }

  /** A target with no token is neutral. */
  judge(target: Span): Result {
    if (target.first === target.end) return this.score(target);
    const reading = this.read(target);
    if (!reading) return this.judgeClause(target);
    reading.judge(target.first, target.end, probabilities);
    verdict[FOREIGN] = this.english ? 0 : 1;
    return toResult(verdict);
  }

  /** The target head's reading of the passage around some tokens, if it gives one. It lasts until the scorer's next call. */
  read(span: Span): TargetReading | undefined {
    if (!this.passages) return undefined;
    const { first, end } = around(this.passages, span);
    if (end - first > MAX_SEGMENT_TOKENS) return undefined;
    if (this.last?.first !== first || this.last.end !== end) {
      this.last = { first, end, reading: this.predictor.scorer.readTargets?.(this.tokens, first, end) };
    }
    return this.last.reading;
  }

  /** In "the food and the wine were great", the words nearest to the food say nothing, so the wider clause decides. */
  private judgeClause(target: Span): Result {
    const sentence = around(this.sentences, target);
    const near = clauseOf(this.tokens, target, sentence, JOINT);
    const result = this.score(near);
    if (result.label !== 'neutral') return result;
    const wide = clauseOf(this.tokens, near, sentence, CONTRAST);
    return wide.first === near.first && wide.end === near.end ? result : this.score(wide);
  }

  private score({ first, end }: Span): Result {
    this.last = undefined;
    return toResult(this.predictor.score(this.tokens, first, end, this.english));
  }
}

/** From the first to the last of the `spans` that `target` touches. They hold every token, in order. */
function around(spans: readonly Span[], target: Span): Span {
  let index = countWhile(spans.length, (at) => spans[at].end <= target.first);
  const { first } = spans[index];
  while (spans[index].end < target.end) index++;
  return { first, end: spans[index].end };
}

function passagesOf(sentences: readonly Span[]): Span[] {
  const passages: Span[] = [];
  for (const { first, end } of sentences) {
    const last = passages.at(-1);
    if (last && end - last.first <= PASSAGE_TOKENS) last.end = end;
    else passages.push({ first, end });
  }
  return passages;
}
