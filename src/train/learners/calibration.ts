/*
 * Fits probabilities = softmax(scale * scores + biases) to scores of rows that the learner did not see, by Newton's
 * method on the log loss, with every class given the same total weight. A calibration is three biases, then the scale.
 */
import { CLASS_COUNT } from '../../base/labels.js';
import { classSizes } from '../examples.js';
import { indicesWhere } from '../folds.js';

const SCALE = CLASS_COUNT;
const PARAMETER_COUNT = CLASS_COUNT + 1;

/** With fewer rows than this, a class's held-out scores are mostly noise, and its bias stays 0. */
export const FEWEST_CLASS_ROWS = 10;
/** How many rows' worth of belief holds the parameters at the identity. */
const PRIOR_STRENGTH = 1;
/** A smaller scale would let the biases drown the scores, and a negative one would turn them over. */
const SMALLEST_SCALE = 0.1;
const LONGEST_MOVE = 1;
const SHORTEST_MOVE = 1e-7;
const MOST_STEPS = 100;

/** The bias of a class that the data lacked, which makes its probability exactly 0. */
const ABSENT = -1e11;

export const IDENTITY: readonly number[] = [0, 0, 0, 1];

interface Sample {
  scores: Float64Array;
  labels: Uint8Array;
  /** The classes that have enough rows, and each one's weight for a row. */
  classes: number[];
  weights: number[];
}

/** The loss's gradient and Hessian, as the rows of the system [Hessian | gradient]. */
function newtonSystem({ scores, labels, classes, weights }: Sample, parameters: number[]): number[][] {
  const system = parameters.map((value, row) => [
    ...parameters.map((_, column) => (row === column ? PRIOR_STRENGTH : 0)),
    PRIOR_STRENGTH * (value - IDENTITY[row]),
  ]);
  for (let row = 0; row < labels.length; row++) {
    if (!classes.includes(labels[row])) continue;
    const weight = weights[labels[row]];
    const scoreOf = (label: number): number => scores[CLASS_COUNT * row + label];
    const shares = softmax(classes.map((label) => parameters[SCALE] * scoreOf(label) + parameters[label]));
    const meanScore = classes.reduce((sum, label, rank) => sum + shares[rank] * scoreOf(label), 0);
    for (const [rank, label] of classes.entries()) {
      const mass = weight * shares[rank];
      const error = mass - (label === labels[row] ? weight : 0);
      const deviation = scoreOf(label) - meanScore;
      system[label][PARAMETER_COUNT] += error;
      system[SCALE][PARAMETER_COUNT] += error * deviation;
      system[SCALE][SCALE] += mass * deviation * deviation;
      system[SCALE][label] += mass * deviation;
      system[label][SCALE] += mass * deviation;
      system[label][label] += mass;
      for (const [otherRank, other] of classes.entries()) system[label][other] -= mass * shares[otherRank];
    }
  }
  return system;
}

function softmax(logits: number[]): number[] {
  const largest = Math.max(...logits);
  const shares = logits.map((logit) => Math.exp(logit - largest));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}

/** Gauss-Jordan elimination over the `free` unknowns, with the others at 0. The matrix is positive definite. */
function solve(system: number[][], free: number[]): number[] {
  for (const pivot of free) {
    for (const row of free.filter((other) => other !== pivot)) {
      const factor = system[row][pivot] / system[pivot][pivot];
      system[row] = system[row].map((value, column) => value - factor * system[pivot][column]);
    }
  }
  return system.map((row, unknown) => (free.includes(unknown) ? row[PARAMETER_COUNT] / row[unknown] : 0));
}

function minimise(sample: Sample, start: readonly number[], free: number[]): number[] {
  let parameters = [...start];
  for (let step = 0; step < MOST_STEPS; step++) {
    const move = solve(newtonSystem(sample, parameters), free);
    const length = Math.hypot(...move);
    parameters = parameters.map((value, index) => value - move[index] * Math.min(1, LONGEST_MOVE / length));
    if (length < SHORTEST_MOVE) break;
  }
  return parameters;
}

/** `scores` has three for each of `labels`. Without `withBiases`, the class with the best score stays the most probable. */
export function fitCalibration(scores: Float64Array, labels: Uint8Array, withBiases: boolean): readonly number[] {
  const sizes = classSizes(labels);
  const classes = indicesWhere(CLASS_COUNT, (label) => sizes[label] >= FEWEST_CLASS_ROWS);
  if (classes.length < 2) return IDENTITY;
  const harmonicMeanSize = classes.length / classes.reduce((sum, label) => sum + 1 / sizes[label], 0);
  const sample = { scores, labels, classes, weights: sizes.map((size) => harmonicMeanSize / size) };
  const biases = withBiases ? classes : [];
  const fitted = minimise(sample, IDENTITY, [...biases, SCALE]);
  return fitted[SCALE] >= SMALLEST_SCALE ? fitted : minimise(sample, IDENTITY.with(SCALE, SMALLEST_SCALE), biases);
}

/** A calibration as a model stores it, with the classes that `labels` lacks ruled out. */
export function storedCalibration(calibration: readonly number[], labels: Uint8Array): Float64Array {
  const sizes = classSizes(labels);
  return Float64Array.from(calibration, (value, index) => (sizes[index] === 0 ? ABSENT : Math.fround(value)));
}
