import { LABELS, type Label } from '../../base/labels.js';

/** The names of the scores that sum up a confusion matrix. */
export const METRICS = ['accuracy', 'macroRecall', 'fPosNeg', 'fAll', 'fAllPredicted'] as const;
export type MetricName = (typeof METRICS)[number];
export const DEFAULT_METRIC: MetricName = 'fPosNeg';

/** `confusion[gold][predicted]` is a number of examples. */
export type Confusion = Record<Label, Record<Label, number>>;

/** One class's scores, and how many examples have it as their label and as their prediction. */
export interface ClassMetrics {
  precision: number;
  recall: number;
  f1: number;
  gold: number;
  predicted: number;
}

/** Every score is from 0 to 1. A ratio of 0 to 0 counts as 0. */
export interface Metrics {
  count: number;
  accuracy: number;
  /** The mean recall of the classes that have examples: SemEval's measure since 2016. */
  macroRecall: number;
  /** The mean F1 of positive and negative, SemEval's earlier measure. A class that occurs nowhere is left out. */
  fPosNeg: number;
  /** The mean F1 of all classes, each weighted by its number of examples. */
  fAll: number;
  /** The same, weighted by the number of predictions, as in the SentiStorm thesis. */
  fAllPredicted: number;
  classes: Record<Label, ClassMetrics>;
  confusion: Confusion;
}

export function byLabel<T>(valueFor: (label: Label) => T): Record<Label, T> {
  return Object.fromEntries(LABELS.map((label) => [label, valueFor(label)])) as Record<Label, T>;
}

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

function sumOver(valueFor: (label: Label) => number): number {
  return LABELS.reduce((sum, label) => sum + valueFor(label), 0);
}

function classMetrics(confusion: Confusion, label: Label): ClassMetrics {
  const right = confusion[label][label];
  const gold = sumOver((other) => confusion[label][other]);
  const predicted = sumOver((other) => confusion[other][label]);
  const f1 = ratio(2 * right, gold + predicted);
  return { precision: ratio(right, predicted), recall: ratio(right, gold), f1, gold, predicted };
}

/** Every score of a confusion matrix. */
export function metricsOf(confusion: Confusion): Metrics {
  const classes = byLabel((label) => classMetrics(confusion, label));
  const mean = (score: 'recall' | 'f1', weightOf: (label: Label) => number): number =>
    ratio(
      sumOver((label) => classes[label][score] * weightOf(label)),
      sumOver(weightOf),
    );
  const count = sumOver((label) => classes[label].gold);
  const right = sumOver((label) => confusion[label][label]);
  const occurs = (label: Label): boolean => classes[label].gold + classes[label].predicted > 0;
  return {
    count,
    accuracy: ratio(right, count),
    macroRecall: mean('recall', (label) => Number(classes[label].gold > 0)),
    fPosNeg: mean('f1', (label) => Number(label !== 'neutral' && occurs(label))),
    fAll: mean('f1', (label) => classes[label].gold),
    fAllPredicted: mean('f1', (label) => classes[label].predicted),
    classes,
    confusion,
  };
}
