/** Learns the gate of the accurate model: for each word piece, how sure the quick network must be for its word to stand. */
import { CLASS_COUNT, likeliest } from '../../../src/base/labels.js';
import { type AccurateScorer, BAR_STEPS } from '../../../src/recipes/accurate/index.js';
import { MAX_SEGMENT_TOKENS } from '../../../src/text/segments.js';
import { scan } from '../../../src/text/tokens.js';
import { taughtPassages, toProbabilities, WORD_SHARDS } from '../../teacher/odds.js';

const STEPS_IN_BAND = 8;
const LEAST_CONFIDENCE = 0.5;
/** How much regret's worth of belief holds a piece at the usual risk. */
const PRIOR_REGRET = 4;

/** A passage's regret is how much likelier the teacher finds its own label than the quick network's. */
export interface Risks {
  /** The mean regret at each step of the quick network's confidence. It never rises. */
  usual: number[];
  /** For each row, how many times the usual regret the passages with that piece have. */
  factors: number[];
}

export function measureRisks({ quick, pieces, encoder }: AccurateScorer): Risks {
  const probabilities = new Float64Array(CLASS_COUNT);
  const answers = taughtPassages().flatMap(({ text, odds, shard }) => {
    const tokens = scan(text);
    if (shard < WORD_SHARDS || tokens.count === 0 || tokens.count > MAX_SEGMENT_TOKENS) return [];
    quick.score(tokens, 0, tokens.count, probabilities);
    const label = likeliest(probabilities, 0);
    if (probabilities[label] < LEAST_CONFIDENCE) return [];
    const taught = toProbabilities(odds);
    const rows = [...new Set(pieces.rows.subarray(0, pieces.read(tokens, 0, tokens.count)))];
    return [{ step: Math.floor(BAR_STEPS * probabilities[label]), regret: Math.max(...taught) - taught[label], rows }];
  });

  const usual = new Array<number>(BAR_STEPS + 1);
  for (let step = BAR_STEPS, most = 0; step >= 0; step--) {
    const band = answers.filter((answer) => Math.abs(answer.step - step) <= STEPS_IN_BAND);
    most = Math.max(most, band.reduce((sum, { regret }) => sum + regret, 0) / Math.max(band.length, 1));
    usual[step] = step < BAR_STEPS * LEAST_CONFIDENCE ? 1 : most;
  }
  const found = new Array<number>(encoder.rowCount).fill(PRIOR_REGRET);
  const expected = [...found];
  for (const { step, regret, rows } of answers) {
    for (const row of rows) {
      found[row] += regret;
      expected[row] += usual[step];
    }
  }
  return { usual, factors: found.map((regret, row) => regret / expected[row]) };
}

/** Each piece's bar is the confidence from which the regret to expect is at most `tolerance`. */
export function barsOf({ usual, factors }: Risks, tolerance: number): Uint8Array {
  return Uint8Array.from(factors, (factor) => usual.findLastIndex((regret) => factor * regret > tolerance));
}
