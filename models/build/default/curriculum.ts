/** Everything that the default model learns from, as texts with aims. */
import type { Example } from '../../../src/base/labels.js';
import type { Random } from '../../../src/base/random.js';
import type { Aim } from '../../../src/core/network-training.js';
import { tokenize } from '../../../src/text/tokenize.js';
import { aimsOfSource } from '../../../src/train/recipes/default/lessons.js';
import { messages, unlabelled } from '../data.js';
import { madeUpSentences } from './made-up.js';
import { type Odds, teacherOdds, toProbabilities } from './teacher.js';
import { AFINN, EMOJI, EMOTICONS, VADER } from './word-lists.js';

export interface Teaching {
  text: string;
  aim: Aim;
}

/** Sets that people labelled, in groups that were labelled alike, with the weight of each example. */
const LABELLED: [string[], number][] = [
  [['semeval2013/train', 'semeval2013/dev', 'semeval2015/train', 'semeval2015/test'], 0.4],
  [['semeval2016/train', 'semeval2016/dev'], 0.2],
  [['semeval2016/test'], 0.4],
  [['goemotions/train'], 0.4],
  [['dynasent/yelp', 'dynasent/adversarial'], 0.4],
  [['vader/tweets'], 0.4],
  [['vader/amazon'], 0.4],
  [['vader/movie'], 0.4],
];
const HELD_OUT = [
  ...['semeval2013/test', 'semeval2013/test-sms', 'semeval2017/test', 'goemotions/test'],
  ...['livejournal2014', 'twitter2014', 'twitter2014sarcasm'].map((name) => `semeval2014/test-${name}`),
  ...['semeval2016/devtest', 'goemotions/dev'],
];
const NO_OFFSETS = [0, 0, 0];
const WORD_WEIGHT = 0.5;
const MADE_UP_WEIGHT = 0.5;
/** What one step of an emoji's score adds to the log odds of its side. */
const NATS_PER_EMOJI_STEP = 1.1;
const LISTED_WORDS = { weight: 0.6, most: 1.2, usualGood: 0.4, usualBad: 0.25 };
const SHARE_WITH_FACE = 0.1;
const PICTOGRAPH = /\p{Extended_Pictographic}/gu;

function inMessages(names: string[]): Example[] {
  return messages(...names.map((name) => `messages/${name}`));
}

function fingerprint(text: string): string {
  return text.toLowerCase().replace(/https?:\S+|@\w+|\\u....|&\w+;|[^a-z\d]/g, '');
}

/** A test for texts that are in no test or development set. */
export function notHeldOut(): (text: string) => boolean {
  const heldOut = new Set(inMessages(HELD_OUT).map(({ text }) => fingerprint(text)));
  return (text) => !heldOut.has(fingerprint(text));
}

function teach(text: string, odds: Odds, weight = 1): Teaching {
  return { text, aim: { target: toProbabilities(odds), offsets: NO_OFFSETS, weight } };
}

/** The odds once faces with these scores are added. Each further face counts for less. */
function withFaces([positive, negative]: Odds, scores: number[]): Odds {
  if (scores.length === 0) return [positive, negative];
  const push = (NATS_PER_EMOJI_STEP * scores.reduce((sum, score) => sum + score)) / scores.length ** 0.75;
  return push > 0 ? [positive + push, negative - push / 4] : [positive + push / 2, negative - push];
}

/** The odds with a second opinion: that of the word lists, which know words that the teacher's training lacked. */
function withListedWords([positive, negative]: Odds, text: string): Odds {
  let [good, bad, negatedWords] = [0, 0, 0];
  for (const word of text.toLowerCase().match(/[a-z']+/g) ?? []) {
    const score = (AFINN.get(word) ?? VADER.get(word) ?? 0) * (negatedWords > 0 ? -0.5 : 1);
    negatedWords = /^(not|no|never)$|n't$/.test(word) ? 2 : negatedWords - 1;
    good += Math.max(score, 0);
    bad -= Math.min(score, 0);
  }
  const { weight, most, usualGood, usualBad } = LISTED_WORDS;
  return [positive + weight * (Math.min(good, most) - usualGood), negative + weight * (Math.min(bad, most) - usualBad)];
}

/** The teacher is shown no emoji, so their scores are added to its opinion. */
function taught(text: string): Teaching[] {
  const odds = teacherOdds(text);
  if (!odds) return [];
  const scores = (text.match(PICTOGRAPH) ?? []).flatMap((emoji) => EMOJI.get(emoji) || []);
  return [teach(text, withFaces(withListedWords(odds, text), scores))];
}

/** Short texts with a face put after them, and faces alone. */
function withMadeUpFaces(texts: readonly string[], random: Random): Teaching[] {
  const emoji = [...EMOJI];
  const emoticons = [...EMOTICONS].filter(([face]) => tokenize(face).length === 1);
  const shortEmoticons = emoticons.filter(([face]) => /^[:;=<]-?[^-]$/.test(face));
  return texts.flatMap((text) => {
    const odds = random.next() < SHARE_WITH_FACE && !text.match(PICTOGRAPH) && teacherOdds(text);
    if (!odds) return [];
    const isEmoji = random.next() < 0.7;
    const [face, score] = random.pick(isEmoji ? emoji : random.pick([emoticons, shortEmoticons]));
    const copies = isEmoji ? random.pick([1, 1, 1, 2, 3, 5]) : 1;
    const faces = face.repeat(copies);
    const scores = Array<number>(copies).fill(score);
    return random.next() < 0.06
      ? [teach(faces, withFaces([-1, -1.3], scores))]
      : [teach(`${text} ${faces}`, withFaces(odds, scores))];
  });
}

/** Words that are nearly always written with a capital, even inside a sentence. */
function namesIn(texts: readonly string[]): string[] {
  const balance = new Map<string, number>();
  for (const text of texts) {
    for (const [word] of text.matchAll(/(?<=[a-z] )[A-Za-z][a-z]{2,}(?= [a-z])/g)) {
      const key = word.toLowerCase();
      balance.set(key, (balance.get(key) ?? 0) + (word === key ? -4 : 1));
    }
  }
  return [...balance].filter(([, count]) => count >= 2).map(([name]) => name);
}

/** Short and neutral: put beside a made-up sentence, it makes that less of a pattern. */
function isPlainAside(text: string): boolean {
  return text.length < 70 && Math.max(...(teacherOdds(text) ?? [0])) < -0.7;
}

export interface Curriculum {
  /** The real texts, for choosing the vocabulary. */
  texts: string[];
  teachings: Teaching[];
  counts: { labelled: number; taught: number; madeUp: number };
}

export function buildCurriculum(random: Random): Curriculum {
  const isFree = notHeldOut();
  const labelled = LABELLED.flatMap(([names, weight]) => {
    const examples = inMessages(names).filter(({ text }) => isFree(text));
    const aimOf = aimsOfSource(examples, weight);
    return examples.map(({ text, label }) => ({ text, aim: aimOf(label) }));
  });
  const texts = [
    ...labelled.map(({ text }) => text),
    ...inMessages(['vader/nyt']).map(({ text }) => text),
    ...unlabelled(),
  ];
  const fromTeacher = texts.flatMap(taught);
  const madeUp = madeUpSentences({ name: namesIn(texts), aside: texts.filter(isPlainAside) }, random).map(
    ({ text, odds }) => teach(text, odds, MADE_UP_WEIGHT),
  );
  return {
    texts: [...texts, ...madeUp.map(({ text }) => text)],
    teachings: [...labelled, ...fromTeacher, ...madeUp, ...withMadeUpFaces(texts, random)],
    counts: { labelled: labelled.length, taught: fromTeacher.length, madeUp: madeUp.length },
  };
}

/** Each word alone, as the teacher sees it. */
export function wordTeachings(words: readonly string[]): Teaching[] {
  return words.flatMap((word) => {
    const odds = teacherOdds(word);
    return odds ? [teach(word, odds, WORD_WEIGHT)] : [];
  });
}
