/** The teacher's opinions, as label.py wrote them, joined with the texts that they are about. */
import { readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { messages, reviews, targets, unlabelled, unlabelledReviews } from '../build/data.js';

const FOLDER = 'models/teacher/odds';
const STEPS_PER_NAT = 16;
const PASSAGE_BYTES = 11;
const WORD_BYTES = 6;
/** The first shards hold single words. */
export const WORD_SHARDS = 3;

const MESSAGE_SETS = [
  ...['semeval2013/train', 'semeval2015/train', 'semeval2015/test', 'goemotions/train'],
  ...['semeval2016/train', 'semeval2016/dev', 'semeval2016/test', 'dynasent/yelp', 'dynasent/adversarial'],
  ...['vader/tweets', 'vader/amazon', 'vader/movie', 'vader/nyt'],
];

/** The log odds of positive and of negative, against neutral. */
export type Odds = readonly [positive: number, negative: number];

export interface TaughtPassage {
  text: string;
  odds: Odds;
  shard: number;
  /** Words of `text`, the writer's feeling about each, and the log odds that it is a thing that people judge. */
  things: { start: number; end: number; odds: Odds; thing: number }[];
}

function linesByChecksum(): Map<number, string> {
  const labelled = [
    ...messages(...MESSAGE_SETS.map((name) => `messages/${name}`)),
    ...reviews('reviews/cebab/train', 'reviews/imdb-pairs/train'),
    ...targets('targets/mams/train', 'targets/newsmtsc/train'),
  ];
  const lines = [...labelled.map(({ text }) => text), ...unlabelled(), ...unlabelledReviews()];
  const words = new Set(lines.flatMap((line) => line.match(/\b[a-z]{3,20}\b/g) ?? []));
  const byChecksum = new Map<number, string>();
  // Of half a million lines, a few dozen share a checksum. Those are left out.
  for (const line of new Set([...lines, ...words]))
    byChecksum.set(crc32(line), byChecksum.has(crc32(line)) ? '' : line);
  return byChecksum;
}

/** The passages of the first `shardCount` files; by default, of all. */
export function taughtPassages(shardCount?: number): TaughtPassage[] {
  const lines = linesByChecksum();
  const passages: TaughtPassage[] = [];
  for (const [shard, name] of readdirSync(FOLDER).sort().slice(0, shardCount).entries()) {
    const file = readFileSync(`${FOLDER}/${name}`);
    const logOdds = (at: number): number => file.readInt8(at) / STEPS_PER_NAT;
    for (let at = 0; at < file.length; at += PASSAGE_BYTES + WORD_BYTES * file[at + 10]) {
      const first = file.readUInt16LE(at + 4);
      const text = lines.get(file.readUInt32LE(at))?.slice(first, file.readUInt16LE(at + 6));
      const things = Array.from({ length: file[at + 10] }, (_, index) => {
        const word = at + PASSAGE_BYTES + WORD_BYTES * index;
        const start = file.readUInt16LE(word) - first;
        const odds: Odds = [logOdds(word + 3), logOdds(word + 4)];
        return { start, end: start + file[word + 2], odds, thing: logOdds(word + 5) };
      });
      if (text) passages.push({ text, odds: [logOdds(at + 8), logOdds(at + 9)], shard, things });
    }
  }
  return passages;
}

export function toProbabilities([positive, negative]: Odds): number[] {
  const odds = [Math.exp(positive), 1, Math.exp(negative)];
  const total = odds[0] + odds[1] + odds[2];
  return odds.map((value) => value / total);
}
