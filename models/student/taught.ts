/** Writes the lessons that the teacher's odds give, a set for each of their files, and those of made-up sentences. */
import { Random } from '../../src/base/random.js';
import type { Aim } from '../../src/core/network-training.js';
import { madeUpSentences } from '../build/default/made-up.js';
import { type Odds, taughtPassages, toProbabilities, WORD_SHARDS } from '../teacher/odds.js';
import { toLesson, writeLessons } from './lesson.js';

const WORD_WEIGHT = 0.25;
const MADE_UP = { share: 0.1, weight: 0.4 };
/** What the feeling about a word counts for at least, however unlike a thing it is. */
const LEAST_TARGET_WEIGHT = 0.25;

function aimOf(odds: Odds, weight: number): Aim {
  return { target: toProbabilities(odds), offsets: [0, 0, 0], weight };
}

const passages = taughtPassages();
const lessons = passages.map(({ text, odds, shard, things }) => {
  if (shard < WORD_SHARDS) return toLesson('words', { text, aim: aimOf(odds, WORD_WEIGHT) });
  const marks = things.map(({ start, end, odds, thing }) => {
    const probability = 1 / (1 + Math.exp(-thing));
    return { start, end, aim: aimOf(odds, Math.max(probability, LEAST_TARGET_WEIGHT)), thing: probability };
  });
  return toLesson(`shard ${shard}`, { text, aim: aimOf(odds, 1), marks, thingWeight: 1 });
});
const texts = passages.filter(({ shard }) => shard >= WORD_SHARDS);
const madeUp = madeUpSentences(texts, new Random(1), MADE_UP.share).map(({ text, odds }) =>
  toLesson('made up', { text, aim: aimOf(odds, MADE_UP.weight) }),
);
writeLessons('taught', [...lessons, ...madeUp]);
