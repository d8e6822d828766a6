/** Chapter 5 of the SentiStorm thesis: tables 5.3, 5.4 and 5.6, and figure 5.1. */
import { messages } from '../models/build/data.js';
import { researchLexica } from '../models/build/lexica.js';
import { trainWithArkClusters } from '../models/build/tagger/index.js';
import { bootstrap } from '../src/train/metrics/bootstrap.js';
import { type Metrics, metricsOf } from '../src/train/metrics/scores.js';
import { DEFAULT_SEED } from '../src/train/option-rules.js';
import { type AblateOptions, type AblationRow, ablate } from '../src/train/search/ablate.js';
import { percent, printSection, signed, table } from './markdown.js';
import { ABLATION, ABLATION_COLUMNS, CLASS_WEIGHTS, CLASSES, CONFUSION } from './thesis-published.js';
import { speedTable } from './thesis-speed.js';

export const PARTS = ['quality', 'ablation', 'speed'];

const RESAMPLES = 1000;

const beside = (ours: number, theirs: number): string => `${percent(ours)} (${percent(theirs)})`;

/** Trains as the thesis does, on train and dev, with all features and then without each of `groups`. */
export async function ablateAsThesis(options: Pick<AblateOptions, 'test' | 'groups'>): Promise<AblationRow[]> {
  const { rows } = await ablate(messages('messages/semeval2013/train', 'messages/semeval2013/dev'), {
    ...options,
    recipe: 'sentistorm',
    lexica: await researchLexica(
      'afinn',
      'sentistrength',
      'sentistrength-emoticons',
      'sentiwords',
      'sentiment140',
      'bingliu',
      'mpqa',
    ),
    shippedLexica: false,
    keepRareWords: true,
    tagger: await trainWithArkClusters(),
    classWeights: CLASS_WEIGHTS,
    onProgress: ({ done, total }) => console.error(`thesis: ${done} of ${total} models trained`),
  });
  return rows;
}

function printQuality(ours: Metrics): void {
  const theirs = metricsOf(CONFUSION);
  const counts = CLASSES.map((gold) => [
    gold,
    ...CLASSES.map((predicted) => `${ours.confusion[gold][predicted]} (${CONFUSION[gold][predicted]})`),
  ]);
  printSection('Table 5.3: confusion matrix', table(['actual, predicted', ...CLASSES], counts));

  const measures = ['recall', 'precision', 'f1'] as const;
  const byClass = CLASSES.map((label) => [
    label,
    ...measures.map((measure) => beside(ours.classes[label][measure], theirs.classes[label][measure])),
  ]);
  const intervals = bootstrap(ours, RESAMPLES, DEFAULT_SEED);
  const names = { fPosNeg: 'F p/n', fAllPredicted: 'F all', accuracy: 'accuracy' };
  const overall = (Object.keys(names) as (keyof typeof names)[]).map((metric) => [
    names[metric],
    beside(ours[metric], theirs[metric]),
    intervals[metric].map(percent).join(' to '),
  ]);
  const tables = [table(['class', 'recall', 'precision', 'F'], byClass), table(['', 'score', '95% interval'], overall)];
  printSection('Table 5.4: quality', tables.join('\n\n'));
}

function printAblation(rows: AblationRow[], set: 'test' | 'cross-validation'): void {
  const column = ABLATION_COLUMNS.indexOf('F p/n');
  const lines = rows.map(({ name, scores, change }) => {
    const { classes, fAllPredicted, fPosNeg, accuracy } = scores[set];
    const ours = [...CLASSES.map((label) => classes[label].f1), fAllPredicted, fPosNeg, accuracy];
    const theirs = ABLATION[name][set];
    const changes = `${signed(100 * change[set])} (${signed(theirs[column] - ABLATION.all[set][column])})`;
    const cells = ours.map((share, index) => beside(share, theirs[index] / 100));
    return name === 'all' ? ['all features', ...cells] : [`- ${name}`, ...cells, changes];
  });
  printSection(`Table 5.6: feature ablation, ${set}`, table(['', ...ABLATION_COLUMNS, 'change in F p/n'], lines));
}

export async function reproduce({ full, only }: { full: boolean; only: string[] }): Promise<void> {
  console.log("## SentiStorm\n\nThe thesis's figures are in brackets.\n");
  const groups = only.includes('ablation') ? Object.keys(ABLATION).filter((name) => name !== 'all') : [];
  if (only.includes('quality') || only.includes('ablation')) {
    const rows = await ablateAsThesis({ test: messages('messages/semeval2013/test'), groups });
    if (only.includes('quality')) printQuality(rows[0].scores.test);
    if (only.includes('ablation')) printAblation(rows, 'test');
  }
  if (full && only.includes('ablation')) printAblation(await ablateAsThesis({ groups }), 'cross-validation');
  if (only.includes('speed')) printSection('Figure 5.1: stand-alone speed', await speedTable());
}
