import { VERDICT_LENGTH } from '../base/labels.js';
import { SegmentMean } from '../recipes/pooling.js';
import { MAX_TEXT_LENGTH } from '../text/limits.js';
import { scan, type Tokens } from '../text/tokens.js';
import { Predictor } from './predictor.js';
import { type Explanation, toResult, type WeightedToken } from './result.js';

/** A model may be wholly sure, but a weight stays a number of one digit. */
const SUREST_SCORE = 1 - 1e-9;
const HEAVIEST = 9;
/** Each token costs a reading of its segment, so a slow model leaves the tokens of a longer text to its quick scorer. */
const MOST_TOKENS_WEIGHED_SLOWLY = 300;
/** The whole text's language has decided what is read, and deleting a token is not to change that. */
const asEnglish = (): boolean => true;

/**
 * Weighs each token by scoring the text without it, so the weights are true of any recipe. In a long text only the
 * token's own segment is scored again, which keeps the time linear.
 */
export function explain(predictor: Predictor, text: string): Explanation {
  const result = toResult(predictor.predict(text));
  const scanned = scan(text);
  const tokens = unweighed(scanned, text);
  const spans = predictor.segmentsToRead(scanned, 0, scanned.count, result.english);
  const segments = spans.map(({ first, end }) => tokens.slice(first, end));
  const quick = tokens.length > MOST_TOKENS_WEIGHED_SLOWLY && predictor.scorer.quick;
  if (segments.length > 1)
    weighInSegments(quick ? new Predictor(quick, predictor.englishOnly, predictor.overlay) : predictor, segments);
  else if (segments.length === 1) {
    const without = predictWithoutEach(predictor, segments[0]);
    for (const [index, token] of segments[0].entries()) {
      token.weight = weightOf(result.score, toResult(without, VERDICT_LENGTH * index).score);
    }
  }
  return Object.assign(result, { tokens });
}

/**
 * Near ±1 no token can move a score, so scores are compared by their inverse hyperbolic tangents: half the log-odds.
 * Rounding to 32 bits hides the last bit, in which engines differ.
 */
function weightOf(score: number, scoreWithout: number): number {
  const stretched = (value: number): number => Math.atanh(within(value, SUREST_SCORE));
  return Math.fround(within(stretched(score) - stretched(scoreWithout), HEAVIEST));
}

function within(value: number, reach: number): number {
  return Math.max(-reach, Math.min(value, reach));
}

function unweighed(tokens: Tokens, text: string): WeightedToken[] {
  return Array.from({ length: tokens.count }, (_, index) => {
    const start = tokens.startInText(index);
    const end = tokens.endInText(index);
    return { text: text.slice(start, end), start, end, weight: 0 };
  });
}

/** The tokens as written, with a space for each gap: a slice of the text could cut a pair of Markdown's marks. */
function piecesOf(tokens: WeightedToken[]): string[] {
  return tokens.map(({ text, start }, index) => (index > 0 && tokens[index - 1].end < start ? ` ${text}` : text));
}

/** The tokens' verdict, once for each token, with a space in that token's place. */
function predictWithoutEach(predictor: Predictor, tokens: WeightedToken[]): Float64Array {
  const pieces = piecesOf(tokens);
  const text = pieces.join('');
  let end = 0;
  const without = ({ length }: string): string => {
    end += length;
    return `${text.slice(0, end - length)} ${text.slice(end)}`;
  };
  const all = new Float64Array(VERDICT_LENGTH * tokens.length);
  // Each text is a copy of the whole, so a long one is copied a few at a time.
  const step = Math.ceil(MAX_TEXT_LENGTH / text.length);
  for (let index = 0; index < tokens.length; index += step) {
    all.set(predictor.predictMany(pieces.slice(index, index + step).map(without), asEnglish), VERDICT_LENGTH * index);
  }
  return all;
}

function weighInSegments(predictor: Predictor, segments: WeightedToken[][]): void {
  const whole = predictor.predictMany(
    segments.map((tokens) => piecesOf(tokens).join('')),
    asEnglish,
  );
  const mean = new SegmentMean(predictor.scorer.pooling);
  const placeOf = (segment: number): number => (segment + 1) / segments.length;
  for (const [segment, tokens] of segments.entries())
    mean.add(whole, VERDICT_LENGTH * segment, tokens.length, placeOf(segment));
  for (const [segment, tokens] of segments.entries()) {
    const without = predictWithoutEach(predictor, tokens);
    mean.remove(whole, VERDICT_LENGTH * segment, tokens.length, placeOf(segment));
    const score = mean.scoreWith(whole, VERDICT_LENGTH * segment, tokens.length, placeOf(segment));
    for (const [index, token] of tokens.entries()) {
      token.weight = weightOf(
        score,
        mean.scoreWith(without, VERDICT_LENGTH * index, tokens.length - 1, placeOf(segment)),
      );
    }
    mean.add(whole, VERDICT_LENGTH * segment, tokens.length, placeOf(segment));
  }
}
