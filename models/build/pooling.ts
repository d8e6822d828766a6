/** Learns how much each segment of a long text counts (src/recipes/pooling.ts), from reviews and from made-up long texts. */
import { CLASS_COUNT, type Example, LABELS, type Label } from '../../src/base/labels.js';
import type { Random } from '../../src/base/random.js';
import { PLAIN_POOLING, POOLING_LIMITS, type Pooling, SegmentMean } from '../../src/recipes/pooling.js';
import type { Scorer } from '../../src/recipes/scorer.js';
import { segmentsOf } from '../../src/text/segments.js';
import { scan } from '../../src/text/tokens.js';
import { reviews } from './data.js';
import type { Templates } from './default/templates.js';

const REVIEWS_JOINED = 6;
const FACTS = '{facts} {facts} {facts} [{facts} |]';
/** A label, how many texts to make beside 1,000 reviews of films, and their pattern. */
const MADE_UP: [Label, number, string][] = [
  ['neutral', 300, `${FACTS}${FACTS}`],
  ['positive', 100, `${FACTS}[${FACTS}{verdict+}|{verdict+} ${FACTS}]`],
  ['negative', 100, `${FACTS}[${FACTS}{verdict-}|{verdict-} ${FACTS}]`],
  ['negative', 100, `{praise+} {praise+} ${FACTS}{praise+} {facts} {turn} {praise-} {praise-} {verdict-}`],
  ['positive', 60, `{praise-} {praise-} ${FACTS}{facts} {facts} {turn} {praise+} {praise+} {verdict+}`],
];
const FACTORS = [8, 4, 2, 2, 1.4, 1.4, 1.15];

/** A text, and how far it belongs to each class. */
interface LongText {
  text: string;
  shares: number[];
}

function join(parts: readonly Example[]): LongText {
  const shareOf = (label: Label): number => parts.filter((part) => part.label === label).length / parts.length;
  return { text: parts.map(({ text }) => text).join(' '), shares: LABELS.map(shareOf) };
}

/** Reviews of films, reviews of restaurants joined, and made-up texts. The joined ones are mixed, and stay so. */
export function longTexts(templates: Templates, random: Random, share = 1): LongText[] {
  const times = (count: number, make: () => Example[]): LongText[] =>
    Array.from({ length: share * count }, () => join(make()));
  const films = reviews('reviews/imdb-pairs/train');
  const meals = reviews('reviews/cebab/train');
  return [
    ...times(1000, () => [random.pick(films)]),
    ...times(600, () => Array.from({ length: REVIEWS_JOINED }, () => random.pick(meals))),
    ...MADE_UP.flatMap(([label, count, text]) => times(count, () => [{ label, text: templates.fill(text) }])),
  ];
}

/** The rule under which the labels are most likely, by searching one number at a time. */
export function fitPooling(scorer: Scorer, examples: readonly LongText[]): Pooling {
  const texts = examples.map(({ text, shares }) => {
    const tokens = scan(text);
    const segments = segmentsOf(tokens).map(({ first, end }) => {
      const probabilities = new Float64Array(CLASS_COUNT);
      scorer.score(tokens, first, end, probabilities);
      return { probabilities, size: end - first };
    });
    return { segments, shares };
  });
  const pooled = new Float64Array(CLASS_COUNT);
  const lossOf = (rule: Pooling): number =>
    texts.reduce((loss, { segments, shares }) => {
      const mean = new SegmentMean(rule);
      for (const [index, { probabilities, size }] of segments.entries())
        mean.add(probabilities, 0, size, (index + 1) / segments.length);
      mean.write(pooled);
      return shares.reduce((sum, share, label) => sum - share * Math.log(pooled[label]), loss);
    }, 0);

  let best: Pooling = { ...PLAIN_POOLING, clear: 1, negative: 0.5, late: 0.5 };
  for (const factor of FACTORS) {
    for (const name of Object.keys(best) as (keyof Pooling)[]) {
      const trials = [1, factor, 1 / factor]
        .map((change) => ({ ...best, [name]: Number((best[name] * change).toPrecision(3)) }))
        .filter((rule) => rule[name] >= POOLING_LIMITS.least && rule[name] <= POOLING_LIMITS.most);
      const losses = trials.map(lossOf);
      best = trials[losses.indexOf(Math.min(...losses))];
    }
  }
  return best;
}
