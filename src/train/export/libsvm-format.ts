/* LIBSVM's text formats. Labels are indices of `LABELS`; features count from 1, dense before sparse. */
import { CLASS_COUNT } from '../../base/labels.js';
import type { FeatureRows, RowShape } from '../../core/feature-row.js';
import { libsvmEntries } from '../../core/libsvm.js';
import type { RbfModel } from '../../recipes/classifier/rbf.js';
import { indicesWhere } from '../folds.js';
import { CLASS_PAIRS, coefficientSlot } from '../learners/rbf.js';

function line(head: number[], entries: [number, number][]): string {
  return `${[...head, ...entries.map((entry) => entry.join(':'))].join(' ')}\n`;
}

/** A data file, with every value multiplied by `unit`. */
export function formatRows(rows: FeatureRows, labels: Uint8Array, unit: number): string {
  return Array.from(labels, (label, row) => line([label], libsvmEntries(rows, row, unit))).join('');
}

function supportEntries(model: RbfModel, { denseCount, sparseCount }: RowShape): [number, number][][] {
  const { step, dense, offsets, vectors, values } = model;
  const count = model.classStarts[CLASS_COUNT];
  const entries = Array.from({ length: count }, (): [number, number][] => []);
  const add = (vector: number, feature: number, steps: number): void => {
    if (steps !== 0) entries[vector].push([1 + feature, steps * step]);
  };
  for (const [place, steps] of dense.entries()) add(place % count, Math.floor(place / count), steps);
  for (let feature = 0; feature < sparseCount; feature++) {
    for (let posting = offsets[feature]; posting < offsets[feature + 1]; posting++) {
      add(vectors[posting], denseCount + feature, values[posting]);
    }
  }
  return entries;
}

/** A model file, of the classes that have support vectors. */
export function formatModel(model: RbfModel, shape: RowShape): string {
  const { classStarts, coefficients } = model;
  const sizeOf = (label: number): number => classStarts[label + 1] - classStarts[label];
  const classes = indicesWhere(CLASS_COUNT, (label) => sizeOf(label) > 0);
  const vectorLines = supportEntries(model, shape).map((entries, vector) => {
    const label = classStarts.findLastIndex((start) => start <= vector);
    const others = classes.filter((other) => other !== label);
    return line(
      others.map((other) => coefficients[2 * vector + coefficientSlot(label, other)]),
      entries,
    );
  });
  return [
    'svm_type c_svc',
    'kernel_type rbf',
    `gamma ${model.gamma}`,
    `nr_class ${classes.length}`,
    `total_sv ${vectorLines.length}`,
    `rho ${model.rho.filter((_, pair) => CLASS_PAIRS[pair].every((label) => classes.includes(label))).join(' ')}`,
    `label ${classes.join(' ')}`,
    `nr_sv ${classes.map(sizeOf).join(' ')}`,
    'SV',
    vectorLines.join(''),
  ].join('\n');
}
