/** Tables 1 to 4 of the SentiKLUE paper. Each cell has our figure, then the paper's in brackets. */

import { LEARNERS, type Learner } from '../src/train/learners/options.js';
import type { Evaluation } from '../src/train/metrics/evaluate.js';
import type { SentiklueOptions, Task } from '../src/train/recipes/sentiklue/options.js';
import { percent, printSection, signed, table } from './markdown.js';
import { Experiment, type Scores, SUBSETS, type Subset } from './paper-experiment.js';
import { ABLATIONS, BY_LEARNER, COMPARABLE, OFFICIAL, VARIANTS, type Variant } from './paper-published.js';

/** Table 1; table 2; tables 3 and 4. */
export const PARTS = ['quality', 'learners', 'ablation'];

const SUBTASKS: Record<Task, string> = { message: 'B', phrase: 'A' };
const RESAMPLES = 1000;
const FOLDS = 10;
/** Unless the run is a full one, the RBF SVM is cross-validated on a sample. */
const QUICK_RBF = { folds: 3, rows: 3000 };

/** The paper gives the settings of each subtask's best learner only. The others' come from cross-validation. */
const SETTINGS: Record<Task, Record<Learner, SentiklueOptions>> = {
  message: {
    maxent: {},
    sgd: { penalty: 'l1', cost: 0.1 },
    'linear-svm': { penalty: 'l1', cost: 0.08 },
    'rbf-svm': { cost: 8, gamma: 2 ** -9 },
  },
  phrase: {
    maxent: { penalty: 'l2', cost: 1 },
    sgd: { penalty: 'l2', cost: 0.2 },
    'linear-svm': {},
    'rbf-svm': { cost: 32, gamma: 2 ** -8 },
  },
};
const PAPER_CLASS_WEIGHTS = { positive: 2, negative: 4 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

function officialRows(task: Task, scores: Scores): string[][] {
  const rows = SUBSETS.GOLD.map((name) => {
    const { count, fPosNeg, intervals } = scores(name, RESAMPLES);
    const interval = intervals.fPosNeg.map((bound) => (100 * bound).toFixed(1)).join(' to ');
    return [SUBTASKS[task], name, String(count), percent(fPosNeg), interval, OFFICIAL[task][name].toFixed(2)];
  });
  const ours = mean(COMPARABLE[task].map((name) => scores(name).fPosNeg));
  const theirs = mean(COMPARABLE[task].map((name) => OFFICIAL[task][name]));
  const meanName = `**mean of the first ${COMPARABLE[task].length}**`;
  return [...rows, [SUBTASKS[task], meanName, '', `**${percent(ours)}**`, '', `**${theirs.toFixed(2)}**`]];
}

function learnerCells({ classes, fAll, fPosNeg, accuracy }: Evaluation): number[] {
  return [classes.positive.f1, classes.negative.f1, classes.neutral.f1, fAll, fPosNeg, accuracy];
}

async function crossValidateAll(
  experiment: Experiment,
  learners: SentiklueOptions[],
  full: boolean,
): Promise<Evaluation[]> {
  if (full) return experiment.crossValidate({}, learners, FOLDS);
  return [
    ...(await experiment.crossValidate({}, learners.slice(0, -1), FOLDS)),
    ...(await experiment.crossValidate({}, learners.slice(-1), QUICK_RBF.folds, QUICK_RBF.rows)),
  ];
}

async function learnerRows(experiment: Experiment, full: boolean): Promise<string[][]> {
  const { task } = experiment;
  console.error(`subtask ${SUBTASKS[task]}: the four learners`);
  const learners = LEARNERS.map((learner) => ({ learner, ...SETTINGS[task][learner] }));
  const validated = await crossValidateAll(experiment, learners, full);
  const tested = await experiment.test({}, learners);
  return LEARNERS.map((learner, index) => {
    const ours = [validated[index].fAll, ...learnerCells(tested[index]('DEV')), ...learnerCells(tested[index]('GOLD'))];
    const theirs = BY_LEARNER[task][learner];
    const cells = ours.map((share, column) => `${(100 * share).toFixed(1)} (${(theirs[column] / 10).toFixed(1)})`);
    if (learner === 'rbf-svm' && !full) cells[0] += ` on ${QUICK_RBF.rows} rows`;
    return [SUBTASKS[task], learner, ...cells];
  });
}

async function ablationRows(experiment: Experiment, all: Scores): Promise<string[][]> {
  const { task } = experiment;
  const rows: string[][] = [];
  for (const [variant, theirs] of Object.entries(ABLATIONS[task])) {
    console.error(`subtask ${SUBTASKS[task]}: ${variant}`);
    // Subtask A's system has no class weights, so that row compares it with one that has them.
    const isReversed = task === 'phrase' && variant === 'no class weights';
    const [other] = await experiment.test(
      isReversed ? { classWeights: PAPER_CLASS_WEIGHTS } : VARIANTS[variant as Variant],
    );
    const [before, after] = isReversed ? [other, all] : [all, other];
    const cells = (Object.keys(SUBSETS) as Subset[]).map((subset, column) => {
      const change = 100 * (after(subset).fPosNeg - before(subset).fPosNeg);
      return `${signed(change)} (${signed(theirs[column] / 100)})`;
    });
    rows.push([variant, ...cells]);
  }
  return rows;
}

async function printLearners(experiments: Experiment[], full: boolean): Promise<void> {
  const rows: string[][] = [];
  for (const experiment of experiments) rows.push(...(await learnerRows(experiment, full)));
  const metrics = ['F pos', 'F neg', 'F ntr', 'F all', 'F p/n', 'accuracy'];
  const columns = ['DEV', 'GOLD'].flatMap((subset) => metrics.map((metric) => `${subset} ${metric}`));
  printSection('Table 2: the learners, ours (paper)', table(['subtask', 'learner', 'CV F all', ...columns], rows));
}

export async function reproduce({ full, only }: { full: boolean; only: string[] }): Promise<void> {
  const experiments = await Experiment.openBoth();
  const systems: Scores[] = [];
  for (const experiment of experiments) systems.push(...(await experiment.test({})));
  console.log('## SentiKLUE\n');
  if (only.includes('quality')) {
    const rows = experiments.flatMap(({ task }, index) => officialRows(task, systems[index]));
    printSection(
      'Table 1: the official score, F p/n',
      table(['subtask', 'subset', 'rows', 'ours', '95% interval', 'paper'], rows),
    );
  }
  if (only.includes('learners')) await printLearners(experiments, full);
  if (!only.includes('ablation')) return;
  for (const [index, experiment] of experiments.entries()) {
    const title = `Table ${3 + index}: change in F p/n for subtask ${SUBTASKS[experiment.task]}, ours (paper)`;
    printSection(title, table(['variant', ...Object.keys(SUBSETS)], await ablationRows(experiment, systems[index])));
  }
}
