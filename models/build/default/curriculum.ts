/** Everything that the default model learns from, as texts with aims. */
import { CLASS_COUNT, LABELS, likeliest } from '../../../src/base/labels.js';
import type { Random } from '../../../src/base/random.js';
import type { Aim } from '../../../src/core/network-training.js';
import { PLAIN_POOLING, SegmentMean } from '../../../src/recipes/pooling.js';
import { tokenize } from '../../../src/text/tokenize.js';
import { aimsOfSource } from '../../../src/train/recipes/default/lessons.js';
import { type Odds, toProbabilities } from '../../teacher/odds.js';
import { messages, notHeldOut, reviews, unlabelled } from '../data.js';
import { isSentence, type Judged, madeUpSentences } from './made-up.js';
import { smallTeacherOdds } from './small-teacher.js';
import { AFINN, EMOJI, EMOTICONS, OPINION_WORDS, VADER } from './word-lists.js';
import type { WordOdds } from './word-odds.js';

export interface Teaching {
  text: string;
  aim: Aim;
}

/** Sets that people labelled, in groups that were labelled alike, with the weight of each example. */
const LABELLED: [string[], number][] = [
  [['semeval2013/train', 'semeval2013/dev', 'semeval2015/train', 'semeval2015/test'], 0.4],
  [['semeval2016/train', 'semeval2016/dev'], 0.2],
  [['semeval2016/test'], 0.4],
  [['goemotions/train'], 0.9],
  [['dynasent/yelp', 'dynasent/adversarial'], 0.4],
  [['vader/tweets'], 0.4],
  [['vader/amazon'], 0.4],
  [['vader/movie'], 0.4],
];
const WEIGHTS = { reviews: 0.8, clearWord: 0.4, word: 0.15, madeUp: 0.45, secondOpinion: 0.8 };
const MADE_UP_SHARE = 0.6;
const PARAGRAPHS = { count: 24_000, sentences: [2, 3, 4, 5, 6], alikeShare: 0.5 };
/** From one star to five. Two and four are less sure, so that a score says how good or bad. */
const ODDS_BY_STARS: Odds[] = [
  [-1, 3.6],
  [-0.7, 1.6],
  [-0.3, -0.3],
  [1.6, -0.7],
  [3.6, -1],
];
const NO_OFFSETS = [0, 0, 0];
/** What one step of an emoji's score adds to the log odds of its side. */
const NATS_PER_EMOJI_STEP = 1.1;
/** The teacher sees emoji, but its training held few, so this share of their scores is added all the same. */
const EMOJI_SHARE = 0.6;
const LISTED_WORDS = { weight: 0.7, most: 1.2, usualGood: 0.4, usualBad: 0.25 };
const SHARE_WITH_FACE = 0.1;
const PICTOGRAPH = /\p{Extended_Pictographic}/gu;

const WORD_FRAMES = ['WORD', 'WORD', 'WORD.', 'WORD!'];
const ADJECTIVE_FRAMES = [
  'it was WORD.',
  'very WORD',
  'the place is WORD',
  'what a WORD day',
  'the meal was WORD.',
  'this is so WORD',
  'a WORD film',
];
/** A word this far from neutral is taught in sentences too. */
const CLEAR_SCORE = 0.6;
const REPEATS_OF_OUR_WORDS = 3;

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

function taught({ text, odds }: Judged, emojiShare: number, weight: number): Teaching {
  const scores = (text.match(PICTOGRAPH) ?? []).flatMap((emoji) => emojiShare * (EMOJI.get(emoji) ?? 0) || []);
  return teach(text, withFaces(withListedWords(odds, text), scores), weight);
}

/** Texts with a face put after them, and faces alone. */
function withMadeUpFaces(passages: readonly Judged[], random: Random): Teaching[] {
  const emoji = [...EMOJI];
  const emoticons = [...EMOTICONS].filter(([face]) => tokenize(face).length === 1);
  const shortEmoticons = emoticons.filter(([face]) => /^[:;=<]-?[^-]$/.test(face));
  return passages.flatMap(({ text, odds }) => {
    if (random.next() >= SHARE_WITH_FACE || text.match(PICTOGRAPH)) return [];
    const isEmoji = random.next() < 0.7;
    const [face, score] = random.pick(isEmoji ? emoji : random.pick([emoticons, shortEmoticons]));
    const copies = isEmoji ? random.pick([1, 1, 1, 2, 3, 5]) : 1;
    const faces = face.repeat(copies);
    const scores = Array<number>(copies).fill(score);
    return random.next() < 0.15
      ? [teach(faces, withFaces([-1, -1.3], scores))]
      : [teach(`${text} ${faces}`, withFaces(odds, scores))];
  });
}

/** Sentences joined as in a review, whose aim is their mean: the teacher was asked about few texts so long. */
function paragraphs(passages: readonly Judged[], random: Random): Teaching[] {
  const sentences = passages
    .filter(({ text }) => isSentence(text))
    .map(({ text, odds }) => ({ text, probabilities: Float64Array.from(toProbabilities(odds)) }));
  const byLabel = LABELS.map((_, label) =>
    sentences.filter(({ probabilities }) => likeliest(probabilities, 0) === label),
  );
  return Array.from({ length: PARAGRAPHS.count }, () => {
    const alike = random.pick(byLabel);
    const joined = Array.from({ length: random.pick(PARAGRAPHS.sentences) }, () =>
      random.pick(random.next() < PARAGRAPHS.alikeShare ? alike : sentences),
    );
    const mean = new SegmentMean({ ...PLAIN_POOLING, clear: 3 });
    for (const { probabilities } of joined) mean.add(probabilities, 0, 1);
    const target = new Float64Array(CLASS_COUNT);
    mean.write(target);
    return {
      text: joined.map(({ text }) => text).join(' '),
      aim: { target: [...target], offsets: NO_OFFSETS, weight: 1 },
    };
  });
}

function labelledTeachings(): Teaching[] {
  const isFree = notHeldOut();
  const ofMessages = LABELLED.flatMap(([names, weight]) => {
    const examples = messages(...names.map((name) => `messages/${name}`)).filter(({ text }) => isFree(text));
    const aimOf = aimsOfSource(examples, weight);
    return examples.map(({ text, label }) => ({ text, aim: aimOf(label) }));
  });
  const ofReviews = reviews('reviews/cebab/train')
    .filter(({ text }) => isFree(text))
    .map(({ text, stars }) => teach(text, ODDS_BY_STARS[stars - 1], WEIGHTS.reviews));
  return [...ofMessages, ...ofReviews];
}

export interface Curriculum {
  /** The real texts, for choosing the vocabulary. */
  texts: string[];
  madeUpTexts: string[];
  teachings: Teaching[];
  /** Those of them that hold an idiom, each of which is too rare to stick at first. */
  idioms: Teaching[];
  counts: { labelled: number; taught: number; secondOpinions: number; madeUp: number };
}

/** `passages` are those that the teacher judged. */
export function buildCurriculum(passages: readonly Judged[], random: Random): Curriculum {
  const labelled = labelledTeachings();
  const messageTexts = [...labelled, ...messages('messages/vader/nyt')].map(({ text }) => text).concat(unlabelled());
  const secondOpinions = messageTexts.flatMap((text) => {
    const odds = smallTeacherOdds(text);
    return odds ? [{ text, odds }] : [];
  });
  const madeUp = madeUpSentences(passages, random, MADE_UP_SHARE);
  return {
    texts: [...new Set([...passages.map(({ text }) => text), ...messageTexts])],
    madeUpTexts: madeUp.map(({ text }) => text),
    teachings: [
      ...labelled,
      ...passages.map((passage) => taught(passage, EMOJI_SHARE, 1)),
      ...secondOpinions.map((passage) => taught(passage, 1, WEIGHTS.secondOpinion)),
      ...madeUp.map(({ text, odds }) => teach(text, odds, WEIGHTS.madeUp)),
      ...paragraphs(passages, random),
      ...withMadeUpFaces([...passages, ...secondOpinions], random),
    ],
    idioms: madeUp.filter(({ kind }) => kind === 'idioms').map(({ text, odds }) => teach(text, odds, WEIGHTS.madeUp)),
    counts: {
      labelled: labelled.length,
      taught: passages.length,
      secondOpinions: secondOpinions.length,
      madeUp: madeUp.length,
    },
  };
}

/** Each word alone, as an answer in a survey, and the plainly good or bad adjectives in sentences as well. */
export function wordTeachings(words: readonly string[], wordOdds: WordOdds, random: Random): Teaching[] {
  const ours = OPINION_WORDS.flatMap(({ text }) => Array<string>(REPEATS_OF_OUR_WORDS).fill(text));
  return [...words, ...ours].flatMap((word) => {
    const odds = wordOdds.of(word);
    if (!odds) return [];
    const isClear = Math.abs(wordOdds.score(word)) > CLEAR_SCORE;
    const frames = [
      WORD_FRAMES,
      ...(isClear ? [WORD_FRAMES, wordOdds.isAdjective(word) ? ADJECTIVE_FRAMES : WORD_FRAMES] : []),
    ];
    return frames.map((choices) =>
      teach(random.pick(choices).replace('WORD', word), odds, isClear ? WEIGHTS.clearWord : WEIGHTS.word),
    );
  });
}
