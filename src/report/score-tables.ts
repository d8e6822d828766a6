/** Scores as tables of text cells, header first, for both the terminal and the HTML page. */
import { LABELS } from '../base/labels.js';
import type {
  Ablation,
  Evaluation,
  HoldOutReport,
  MetricName,
  Metrics,
  TaggerEvaluation,
  Tuning,
} from '../train/index.js';
import { bootstrap } from '../train/metrics/bootstrap.js';
import { grouped, points, shareInterval, signed } from './numbers.js';

export type Table = string[][];

const DECIMALS = 2;
const RESAMPLES = 1000;

export const METRIC_TITLES: Record<MetricName, string> = {
  accuracy: 'accuracy',
  macroRecall: 'macro recall',
  fPosNeg: 'F1, positive and negative',
  fAll: 'F1, weighted by gold',
  fAllPredicted: 'F1, weighted by predicted',
};
const METRIC_NAMES = Object.keys(METRIC_TITLES) as MetricName[];

function score(share: number): string {
  return points(share, DECIMALS);
}

function change(difference: number): string {
  return signed(100 * difference, DECIMALS);
}

export function metricsTable(evaluation: Evaluation): Table {
  const rows = METRIC_NAMES.map((name) => [
    METRIC_TITLES[name],
    score(evaluation[name]),
    evaluation.intervals[name].map(score).join(' to '),
  ]);
  return [['', '%', '95% interval'], ...rows, ['calibration error', score(evaluation.calibration.error), '']];
}

export function classTable({ classes }: Metrics): Table {
  const rows = LABELS.map((label) => {
    const { precision, recall, f1, gold, predicted } = classes[label];
    return [label, ...[precision, recall, f1].map(score), grouped(gold), grouped(predicted)];
  });
  return [['class', 'precision', 'recall', 'F1', 'gold', 'predicted'], ...rows];
}

export function confusionTable({ confusion }: Metrics): Table {
  return [
    ['gold \\ predicted', ...LABELS],
    ...LABELS.map((gold) => [gold, ...LABELS.map((predicted) => grouped(confusion[gold][predicted]))]),
  ];
}

export function foldTable(folds: Metrics[]): Table {
  const rows = folds.map((fold, index) => [
    String(index + 1),
    grouped(fold.count),
    ...METRIC_NAMES.map((name) => score(fold[name])),
  ]);
  return [['fold', 'rows', ...METRIC_NAMES.map((name) => METRIC_TITLES[name])], ...rows];
}

/** The bootstrap of a few rows that are all right would claim certainty, so no interval is narrower than that of a share. */
export function holdOutTable({ rows, before, after }: HoldOutReport): Table {
  const [first, second] = [before, after].map((metrics) => {
    const intervals = bootstrap(metrics, RESAMPLES, 1);
    return (name: MetricName): string[] => {
      const bounds = [...intervals[name], ...shareInterval(metrics[name], rows)];
      return [score(metrics[name]), `${score(Math.min(...bounds))} to ${score(Math.max(...bounds))}`];
    };
  });
  const scores = METRIC_NAMES.map((name) => [
    METRIC_TITLES[name],
    ...first(name),
    ...second(name),
    change(after[name] - before[name]),
  ]);
  return [[`${grouped(rows)} held out`, 'before', '95% interval', 'after', '95% interval', 'change'], ...scores];
}

export function tuningTable({ points: grid, metric, best }: Tuning): Table {
  const setting = (value?: number): string[] => (value === undefined ? [] : [String(Number(value.toPrecision(4)))]);
  const rows = grid.map((point) => [point.stage, ...setting(point.cost), ...setting(point.gamma), score(point.score)]);
  return [['grid', 'cost', ...(best.gamma === undefined ? [] : ['gamma']), METRIC_TITLES[metric]], ...rows];
}

export function ablationTable({ metric, rows }: Ablation): Table {
  const sets = Object.keys(rows[0].scores);
  const scores = rows.map((row, index) => [
    index === 0 ? 'all features' : `without ${row.name}`,
    ...sets.flatMap((set) => [score(row.scores[set][metric]), index === 0 ? '' : change(row.change[set])]),
  ]);
  return [[METRIC_TITLES[metric], ...sets.flatMap((set) => [set, 'change'])], ...scores];
}

export function tagTable({ tags, accuracy, tokens }: TaggerEvaluation): Table {
  const rows = Object.entries(tags)
    .filter(([, { gold, predicted }]) => gold + predicted > 0)
    .map(([tag, { gold, predicted, correct }]) => [
      tag,
      grouped(gold),
      score(correct / (predicted || 1)),
      score(correct / (gold || 1)),
    ]);
  return [['tag', 'tokens', 'precision', 'recall'], ...rows, ['accuracy', grouped(tokens), '', score(accuracy)]];
}
