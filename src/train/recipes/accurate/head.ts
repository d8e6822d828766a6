/** Fits the encoder's message head to a user's labels, as a logistic regression on its mean state and its old logits. */
import { CLASS_COUNT, LABELS, type Label } from '../../../base/labels.js';
import { WIDTH } from '../../../core/transformer.js';
import { fitClassifier } from '../../learners/index.js';
import { learnerSettings } from '../../learners/options.js';
import { collectRows } from '../../learners/rows.js';
import type { ProgressOptions } from '../../progress.js';

const COST = 0.02;
/** The old logits are scaled up, so the penalty spares them, and a few examples leave the head much as it was. */
const LOGIT_GAIN = 10;
const BIASES_AT = 4 * WIDTH;
/** The bias of a class that the model lacks. */
const ABSENT = -1e6;
const CLASSES = LABELS.map((_, label) => label);

/** One class's weights, then its bias. */
type Line = number[];

function linesOf(head: Float32Array): Line[] {
  return CLASSES.map((label) => [...head.subarray(label * WIDTH, (label + 1) * WIDTH), head[BIASES_AT + label]]);
}

function meanOf(lines: Line[]): Line {
  return lines[0].map((_, index) => lines.reduce((sum, line) => sum + line[index], 0) / lines.length);
}

/** `states` has each example's mean state. The model is to know the classes `known`, with or without examples of them. */
export async function fitHead(
  head: Float32Array,
  states: Float32Array[],
  labels: Uint8Array,
  { known, seed, onProgress }: ProgressOptions & { known: Label[]; seed: number },
): Promise<Float32Array> {
  const old = linesOf(head);
  const rows = collectRows({ denseCount: WIDTH + CLASS_COUNT, sparseCount: 0 }, states.length, (index, { dense }) => {
    const logitOf = (line: Line): number => states[index].reduce((sum, value, at) => sum + value * line[at], 0);
    dense.set([...states[index], ...old.map((line) => LOGIT_GAIN * logitOf(line))]);
  });
  const fitted = await fitClassifier(rows, labels, learnerSettings({ cost: COST, seed }), { onProgress });
  const [weights, calibration] = [fitted.weights as Float32Array, fitted.calibration as Float64Array];

  const learned = CLASSES.map((label): Line => {
    const weight = (feature: number): number => calibration[CLASS_COUNT] * weights[CLASS_COUNT * (1 + feature) + label];
    const viaLogits = (at: number): number =>
      old.reduce((sum, line, other) => sum + weight(WIDTH + other) * line[at], 0);
    return [...states[0].map((_, at) => weight(at) + LOGIT_GAIN * viaLogits(at)), weight(-1) + calibration[label]];
  });
  // The classes with examples keep their old mean, so one without keeps its standing against them.
  const taught = CLASSES.filter((label) => labels.includes(label));
  const [oldMean, newMean] = [old, learned].map((lines) => meanOf(taught.map((label) => lines[label])));
  const result = head.slice();
  for (const label of taught) {
    const line = learned[label].map((value, at) => value - newMean[at] + oldMean[at]);
    result.set(line.slice(0, WIDTH), label * WIDTH);
    result[BIASES_AT + label] = line[WIDTH];
  }
  for (const label of CLASSES) if (!known.includes(LABELS[label])) result[BIASES_AT + label] = ABSENT;
  return result;
}
