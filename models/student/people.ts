/** Writes the lessons that people's labels give, and the development sets. */
import type { Example } from '../../src/base/labels.js';
import { aimsOfSource } from '../../src/train/recipes/default/lessons.js';
import { DEVELOPMENT_SETS, messages, notHeldOut, reviews, targets } from '../build/data.js';
import { type Lesson, type Teaching, toLesson, writeLessons } from './lesson.js';

/** Groups that were labelled alike. */
const MESSAGE_SETS = [
  ['semeval2013/train', 'semeval2013/dev', 'semeval2015/train', 'semeval2015/test'],
  ['semeval2016/test'],
  ['semeval2016/train', 'semeval2016/dev'],
  ['goemotions/train'],
  ['dynasent/yelp', 'dynasent/adversarial'],
  ['vader/tweets'],
  ['vader/amazon'],
  ['vader/movie'],
];

const isFree = notHeldOut();

function ofMessages(set: string, examples: Example[]): Lesson[] {
  const aimOf = aimsOfSource(examples);
  return examples.map(({ text, label }) => toLesson(set, { text, aim: aimOf(label) }));
}

/** Only MAMS marks every thing. */
function ofTargets(set: string): Lesson[] {
  const examples = targets(set);
  const aimOf = aimsOfSource(examples);
  const teachings = new Map<string, Teaching>();
  for (const { text, label, start, end } of examples) {
    const teaching = teachings.get(text) ?? { text, marks: [], thingWeight: set.includes('mams') ? 1 : 0 };
    teaching.marks?.push({ start, end, aim: aimOf(label), thing: 1 });
    if (!set.endsWith('train') || isFree(text)) teachings.set(text, teaching);
  }
  return [...teachings.values()].map((teaching) => toLesson(set, teaching));
}

const free = (examples: Example[]): Example[] => examples.filter(({ text }) => isFree(text));
writeLessons('people', [
  ...MESSAGE_SETS.flatMap((names) => ofMessages(names[0], free(messages(...names.map((name) => `messages/${name}`))))),
  ...['cebab', 'imdb-pairs'].flatMap((name) => ofMessages(name, free(reviews(`reviews/${name}/train`)))),
  ...['mams', 'newsmtsc', 'semeval2016'].flatMap((name) => ofTargets(`targets/${name}/train`)),
]);
writeLessons('development', [
  ...DEVELOPMENT_SETS.flatMap((name) => ofMessages(name, messages(name))),
  ...ofMessages('reviews/imdb-pairs/dev', reviews('reviews/imdb-pairs/dev')),
  ...['targets/mams/dev', 'targets/newsmtsc/dev'].flatMap(ofTargets),
  ...['restaurants', 'laptops'].flatMap((name) => ofTargets(`evaluation-only/targets/${name}`)),
]);
