/**
 * Prints the mean macro recall of the development sets, and the share of their texts and pieces that the encoder reads,
 * for settings of the gate. Usage: choose.ts [MOST_TEXTS_OF_A_SET]
 */
import { CLASS_COUNT, LABELS, likeliest } from '../../../src/base/labels.js';
import { Random } from '../../../src/base/random.js';
import { BAR_STEPS } from '../../../src/recipes/accurate/index.js';
import { MAX_SEGMENT_TOKENS } from '../../../src/text/segments.js';
import { scan } from '../../../src/text/tokens.js';
import { DEVELOPMENT_SETS, messages } from '../data.js';
import { barsOf, measureRisks } from './bars.js';
import { ungated } from './parts.js';

const TOLERANCES = [0, 0.03, 0.05, 0.07, 0.09, 0.12, 0.16];
const QUICK_SHARES = [0, 0.15, 0.3, 0.45, 1];

const { scorer } = await ungated();
const risks = measureRisks(scorer);
const sets = DEVELOPMENT_SETS.map((name) => {
  const sample = new Random(1).shuffle(messages(name)).slice(0, Number(process.argv[2] ?? Infinity));
  return sample.flatMap(({ text, label }) => {
    const tokens = scan(text);
    if (tokens.count === 0 || tokens.count > MAX_SEGMENT_TOKENS) return [];
    const [quick, encoded] = [new Float64Array(CLASS_COUNT), new Float64Array(CLASS_COUNT)];
    scorer.quick.score(tokens, 0, tokens.count, quick);
    const rows = scorer.pieces.rows.slice(0, scorer.pieces.read(tokens, 0, tokens.count));
    scorer.encodeMessage(rows.length, encoded);
    return [{ label: LABELS.indexOf(label), quick, encoded, rows }];
  });
});
type Answer = (typeof sets)[0][0];

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (share: number): number => Number((100 * share).toFixed(2));

function meanRecall(guess: (answer: Answer) => Float64Array): number {
  const recall = (answers: Answer[], label: number): number =>
    mean(answers.filter((answer) => answer.label === label).map((answer) => +(likeliest(guess(answer), 0) === label)));
  return mean(sets.flatMap((answers) => LABELS.map((_, label) => recall(answers, label))));
}

const table = TOLERANCES.map((tolerance) => {
  const bars = barsOf(risks, tolerance);
  const isAsked = ({ quick, rows }: Answer): boolean => rows.some((row) => BAR_STEPS * Math.max(...quick) <= bars[row]);
  const recalls = QUICK_SHARES.map((share) => {
    const mixed = ({ quick, encoded }: Answer): Float64Array =>
      quick.map((p, at) => share * p + (1 - share) * encoded[at]);
    return [`share ${share}`, percent(meanRecall((answer) => (isAsked(answer) ? mixed(answer) : answer.quick)))];
  });
  const all = sets.flat();
  const pieces =
    mean(all.map((answer) => +isAsked(answer) * answer.rows.length)) / mean(all.map(({ rows }) => rows.length));
  const texts = mean(all.map((answer) => +isAsked(answer)));
  return { tolerance, texts: percent(texts), pieces: percent(pieces), ...Object.fromEntries(recalls) };
});
console.table(table);
