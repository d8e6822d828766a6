import { VERDICT_LENGTH } from '../base/labels.js';
import { SegmentMean } from '../recipes/pooling.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { segmentsOf } from '../text/segments.js';
import { scan } from '../text/tokens.js';
import type { Predictor } from './predictor.js';
import { type Explanation, toResult, type WeightedToken } from './result.js';

/**
 * Weighs each token by scoring the text without it, so the weights are true of any recipe. In a long text only the
 * token's own segment is scored again, which keeps the time linear.
 */
export function explain(predictor: Predictor, text: string): Explanation {
  const result = toResult(predictor.predict(text));
  const segments = tokensBySegment(text);
  if (segments.length > 1) weighInSegments(predictor, text, segments);
  else if (segments.length === 1) {
    const without = predictWithoutEach(predictor, text, segments[0]);
    for (const [index, token] of segments[0].entries()) {
      token.weight = result.score - toResult(without, VERDICT_LENGTH * index).score;
    }
  }
  return { label: result.label, score: result.score, probabilities: result.probabilities, tokens: segments.flat() };
}

function tokensBySegment(text: string): WeightedToken[][] {
  const tokens = scan(text);
  const tokenAt = (index: number): WeightedToken => {
    const start = tokens.startInText(index);
    const end = tokens.endInText(index);
    return { text: text.slice(start, end), start, end, weight: 0 };
  };
  return segmentsOf(tokens).map(({ first, end }) =>
    Array.from({ length: end - first }, (_, at) => tokenAt(first + at)),
  );
}

function spanOf(text: string, tokens: WeightedToken[]): string {
  return text.slice(tokens[0].start, tokens[tokens.length - 1].end);
}

/** The probabilities of the tokens' stretch of the text, once for each token, with a space in that token's place. */
function predictWithoutEach(predictor: Predictor, text: string, tokens: WeightedToken[]): Float64Array {
  const first = tokens[0].start;
  const last = tokens[tokens.length - 1].end;
  const without = ({ start, end }: WeightedToken): string => `${text.slice(first, start)} ${text.slice(end, last)}`;
  const all = new Float64Array(VERDICT_LENGTH * tokens.length);
  // Each text is a copy of the stretch, so a long stretch is copied a few at a time.
  const step = Math.ceil(MAX_TEXT_LENGTH / (last - first));
  for (let index = 0; index < tokens.length; index += step) {
    all.set(predictor.predictMany(tokens.slice(index, index + step).map(without)), VERDICT_LENGTH * index);
  }
  return all;
}

function weighInSegments(predictor: Predictor, text: string, segments: WeightedToken[][]): void {
  const whole = predictor.predictMany(segments.map((tokens) => spanOf(text, tokens)));
  const mean = new SegmentMean();
  for (const [segment, tokens] of segments.entries()) mean.add(whole, VERDICT_LENGTH * segment, tokens.length);
  for (const [segment, tokens] of segments.entries()) {
    const without = predictWithoutEach(predictor, text, tokens);
    mean.remove(whole, VERDICT_LENGTH * segment, tokens.length);
    const score = mean.scoreWith(whole, VERDICT_LENGTH * segment, tokens.length);
    for (const [index, token] of tokens.entries()) {
      token.weight = score - mean.scoreWith(without, VERDICT_LENGTH * index, tokens.length - 1);
    }
    mean.add(whole, VERDICT_LENGTH * segment, tokens.length);
  }
}
