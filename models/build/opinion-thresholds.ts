/**
 * `npx tsx models/build/opinion-thresholds.ts MODEL` prints a model's scores for targets on the development sets, and
 * the F1 of `opinions` under each setting of the thresholds in src/model/parts/opinions.ts. It reads no test set.
 */
import { load } from '../../src/index.js';
import { findOpinions, THRESHOLDS } from '../../src/model/parts/opinions.js';
import type { TargetReading } from '../../src/recipes/scorer.js';
import { OPINION_SETS, OpinionScore, scoreTargets, targetsByText } from './target-scores.js';

const model = await load(process.argv[2]);
const { scorer } = model.predictor;
const percent = (value: number): string => (100 * value).toFixed(1);

for (const set of [...OPINION_SETS, 'targets/newsmtsc/dev']) {
  const { accuracy, macroRecall } = scoreTargets(model, set);
  console.log(`${set}: accuracy ${percent(accuracy)}, macro recall ${percent(macroRecall)}`);
}

/** Each moves one threshold from where it stands; `neighbour` keeps its distance from `thing`. */
const { thing, neighbour } = THRESHOLDS;
const headSettings = [
  ...[-1.5, -1, -0.5, 0, 0.5, 1, 1.5].map((step) => ({ thing: thing + step, neighbour: neighbour + step })),
  ...[0, 0.5, 1, 2].map((less) => ({ neighbour: thing - less })),
];
const settings = scorer.readTargets
  ? headSettings
  : [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8].map((polarWord) => ({ polarWord }));

// One reading of a passage serves every setting.
let last: { passage: string; reading?: TargetReading } | undefined;
const readTargets = scorer.readTargets?.bind(scorer);
scorer.readTargets &&= (tokens, first, end) => {
  const passage = `${first} ${end}`;
  if (last?.passage !== passage) last = { passage, reading: readTargets?.(tokens, first, end) };
  return last.reading;
};

const scores = settings.map(() => OPINION_SETS.map(() => new OpinionScore()));
for (const [column, set] of OPINION_SETS.entries()) {
  for (const [text, gold] of targetsByText(set)) {
    last = undefined;
    for (const [row, setting] of settings.entries()) {
      scores[row][column].add(findOpinions(model.predictor, text, { ...THRESHOLDS, ...setting }), gold);
    }
  }
}

console.log(`F1 (precision, recall, exactness) of opinions on ${OPINION_SETS.join(', ')}`);
for (const [row, setting] of settings.entries()) {
  const cells = scores[row].map(
    ({ f1, precision, recall, exactness }) =>
      `${percent(f1)} (${[precision, recall, exactness].map(percent).join(', ')})`,
  );
  console.log(`${cells.join('   ')}   ${JSON.stringify(setting)}`);
}
