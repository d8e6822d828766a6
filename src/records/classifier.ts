import { CLASS_COUNT, LABELS } from '../base/labels.js';
import type { Model } from '../model/model.js';
import { type Result, toResult } from '../model/result.js';
import { DOT, ZERO } from '../text/ascii.js';
import type { Annotator } from './annotate.js';
import type { Row } from './layout.js';
import type { Field } from './output.js';

export const CLASSIFY_FIELDS: Field[] = [
  { name: 'sentiment', kind: 'word' },
  { name: 'score', kind: 'number' },
  ...LABELS.map((label): Field => ({ name: `p_${label}`, kind: 'number' })),
];

const SCALE = 10_000;

function digit(steps: number, place: number): number {
  return ZERO + (((steps / place) | 0) % 10);
}

/** A number from -1 to 1, with four decimals. `toFixed` four times a row would cost as much as the model. */
function spell(value: number): string {
  const steps = (Math.abs(value) * SCALE + 0.5) | 0;
  const size = String.fromCharCode(
    digit(steps, SCALE),
    DOT,
    digit(steps, 1000),
    digit(steps, 100),
    digit(steps, 10),
    digit(steps, 1),
  );
  return value < 0 && steps > 0 ? `-${size}` : size;
}

/** The values of `CLASSIFY_FIELDS`. */
export function resultValues({ label, score, probabilities }: Result): string[] {
  const { positive, neutral, negative } = probabilities;
  return [label, spell(score), spell(positive), spell(neutral), spell(negative)];
}

export function classifier(model: Model): Annotator {
  return (rows) => {
    const probabilities = predictRows(model, rows);
    return {
      probabilities,
      values: (index) => resultValues(toResult(probabilities, CLASS_COUNT * index)),
      label: (index) => LABELS.indexOf(toResult(probabilities, CLASS_COUNT * index).label),
    };
  };
}

function predictRows({ predictor }: Model, rows: Row[]): Float64Array {
  if (!rows[0]?.phrase) return predictor.predictMany(rows.map(({ text }) => text));
  const probabilities = new Float64Array(CLASS_COUNT * rows.length);
  for (const [index, { text, phrase }] of rows.entries()) {
    const { start, end } = phrase as NonNullable<Row['phrase']>;
    probabilities.set(predictor.predictPhrase(text, start, end), CLASS_COUNT * index);
  }
  return probabilities;
}
