import { UsageError } from '../../base/errors.js';
import { CLASS_COUNT } from '../../base/labels.js';
import { createRow, type FeatureRows, invertSparse, transposeDense } from '../../core/feature-row.js';
import { type SvcSolution, trainSvc } from '../../core/libsvm.js';
import { LONGEST_VECTOR, type SupportVectors } from '../../core/rbf.js';
import { type Grid, normOf, SMALLEST_STEP, snapToGrid } from '../../recipes/classifier/rbf.js';
import { classSizes } from '../examples.js';
import { indicesWhere } from '../folds.js';
import type { Fitter } from './held-out.js';
import { type LearnerSettings, resolveWeights } from './options.js';
import { collectRows, denseMoments, readRow, selectRows } from './rows.js';

const MOST_ROWS = 50_000;

/** The decision value by which a class beats one that the data lacked: more than any real one. */
const WALKOVER = 1e6;

export const CLASS_PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

/** Refuses more rows than the learner can take. A recipe calls it before it extracts them. */
export function checkRowCount(count: number, { learner }: LearnerSettings): void {
  if (learner !== 'rbf-svm' || count <= MOST_ROWS) return;
  throw new UsageError(
    `the rbf-svm learner takes at most ${MOST_ROWS} rows, not ${count}, since its time grows faster than their ` +
      'square: choose the learner maxent, sgd or linear-svm, or train on a sample',
  );
}

/** The finest grid on which every row is short enough to be a support vector. */
function gridFor(rows: FeatureRows, standardize: boolean): Grid {
  const { scales } = denseMoments(rows, standardize);
  const row = createRow(rows.denseCount);
  let step = SMALLEST_STEP;
  for (let index = 0; index < rows.count; index++) {
    readRow(rows, index, row);
    while (normOf(row, scales) > LONGEST_VECTOR * step) step *= 2;
  }
  return { step, scales };
}

export function snapRows(rows: FeatureRows, grid: Grid): FeatureRows {
  return collectRows(rows, rows.count, (index, row) => {
    readRow(rows, index, row);
    snapToGrid(row, grid);
  });
}

/** Which of a vector's two coefficients is the one against class `other`. */
export function coefficientSlot(label: number, other: number): number {
  return other < label ? other : other - 1;
}

/** LIBSVM's coefficients and constants, which cover only the classes that occur, laid out for all three. */
function forAllClasses(
  solution: SvcSolution,
  labels: Uint8Array,
  classes: number[],
): Pick<SupportVectors, 'coefficients' | 'rho'> {
  const coefficients = new Float64Array(2 * solution.support.length);
  for (const [vector, row] of solution.support.entries()) {
    for (const [rank, other] of classes.filter((label) => label !== labels[row]).entries()) {
      coefficients[2 * vector + coefficientSlot(labels[row], other)] = solution.coefficients[rank][vector];
    }
  }
  const solved = [...solution.rho];
  const rho = Float64Array.from(CLASS_PAIRS, ([first, second]) => {
    if (!classes.includes(first)) return WALKOVER;
    return classes.includes(second) ? (solved.shift() as number) : -WALKOVER;
  });
  return { coefficients, rho };
}

function packVectors(support: FeatureRows, labels: number[]): Omit<SupportVectors, 'coefficients' | 'rho'> {
  const classStarts = new Int32Array(CLASS_COUNT + 1);
  for (const [label, size] of classSizes(labels).entries()) classStarts[label + 1] = classStarts[label] + size;
  const dense = new Int16Array(support.dense.length);
  const offsets = new Int32Array(support.sparseCount + 1);
  const vectors = new Uint16Array(support.indices.length);
  const values = new Int16Array(support.indices.length);
  transposeDense(support, dense);
  invertSparse(support, { offsets, rows: vectors, values });
  return { classStarts, dense, offsets, vectors, values };
}

/** A C-SVC with the RBF kernel, one class against one, trained by LIBSVM. */
export function createRbfFitter(rows: FeatureRows, labels: Uint8Array, settings: LearnerSettings): Fitter {
  const grid = gridFor(rows, settings.standardize);
  const snapped = snapRows(rows, grid);
  const gamma = Math.fround(settings.gamma);
  const weights = resolveWeights(settings.classWeights, labels);
  return {
    isSlow: true,
    async fit(chosen) {
      const sizes = classSizes(chosen.map((row) => labels[row]));
      const classes = indicesWhere(CLASS_COUNT, (label) => sizes[label] > 0);
      const solution = await trainSvc({
        rows: snapped,
        unit: grid.step,
        chosen: chosen.toSorted((one, other) => labels[one] - labels[other]),
        labels,
        weights: new Map(classes.map((label) => [label, weights[label]])),
        cost: settings.cost,
        gamma,
      });
      const supportLabels = solution.support.map((row) => labels[row]);
      const vectors = packVectors(selectRows(snapped, solution.support), supportLabels);
      return { kind: 'rbf', gamma, ...grid, ...vectors, ...forAllClasses(solution, labels, classes) };
    },
  };
}
