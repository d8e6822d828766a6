import { CLASS_COUNT, NEGATIVE, POSITIVE } from '../../base/labels.js';
import type { TargetReading } from '../../recipes/scorer.js';
import { isBoilerplate, thingsIn, type WordJudge } from '../../text/grammar/things.js';
import { AND, ARTICLE, classOf, PRONOUN, SUBJECT } from '../../text/grammar/word-classes.js';
import { HASHTAG, MENTION, NUMBER } from '../../text/kinds.js';
import { type Span, tokensAt } from '../../text/segments.js';
import { scan, type Tokens } from '../../text/tokens.js';
import { NEUTRAL_STAND_IN } from '../overlay.js';
import type { Predictor } from '../predictor.js';
import type { Part } from '../result.js';
import type { Replacement } from '../rewriting.js';
import { placeOf, toPart } from './places.js';
import { classifyTargets, TargetJudge } from './targets.js';

/** Chosen on development data by `models/build/opinion-thresholds.ts`. */
export const THRESHOLDS = {
  /** With a target head, a thing has a token with at least these log odds of being one, */
  thing: -1.25,
  /** and takes in the neighbours that have at least these. */
  neighbour: -1.75,
  /** With none, a word whose score alone is further than this from 0 is a word of opinion, and no thing. */
  polarWord: 0.6,
};
export type Thresholds = typeof THRESHOLDS;

const probabilities = new Float64Array(CLASS_COUNT);

/** Things are found in the caller's own text, and judged in the text as a word list has rewritten it. */
export function findOpinions(predictor: Predictor, text: string, thresholds = THRESHOLDS): Part[] {
  const tokens = scan(text);
  const entries = predictor.overlay?.entriesIn(tokens) ?? [];
  const judge = new TargetJudge(predictor, tokens);
  if (predictor.setsAside(judge.english)) return [];
  const things: Part[] = [];
  const add = (thing: Span): void => {
    things.push(toPart(text, placeOf(tokens, thing), judge.judge(thing)));
  };
  const words = wordJudge(predictor, tokens, entries, thresholds);
  for (const sentence of judge.sentences) {
    const reading = judge.read(sentence);
    (reading ? thingsByHead(tokens, sentence, reading, thresholds) : thingsIn(tokens, sentence, words)).forEach(add);
  }
  const results = entries.length > 0 ? classifyTargets(predictor, text, things) : undefined;
  const judged = results?.map((result, index) => toPart(text, things[index], result)) ?? things;
  return judged.filter(({ label }) => label !== 'neutral');
}

function thingsByHead(tokens: Tokens, { first, end }: Span, reading: TargetReading, thresholds: Thresholds): Span[] {
  const things: Span[] = [];
  for (let from = first, to = first; from < end; from = ++to) {
    let highest = -Infinity;
    for (; to < end && canBeInThing(tokens, to); to++) {
      const odds = reading.judge(to, to + 1, probabilities);
      if (odds < thresholds.neighbour) break;
      highest = Math.max(highest, odds);
    }
    if (highest >= thresholds.thing) things.push({ first: from, end: to });
  }
  return things;
}

function canBeInThing(tokens: Tokens, index: number): boolean {
  const kind = tokens.kind(index);
  const isWord = kind <= HASHTAG || kind === NUMBER || kind === MENTION;
  return isWord && !(classOf(tokens, index) & (ARTICLE | SUBJECT | PRONOUN | AND)) && !isBoilerplate(tokens, index);
}

/** Asks the user's word list about a word, and else the model. */
function wordJudge(
  predictor: Predictor,
  tokens: Tokens,
  entries: readonly Replacement[],
  { polarWord }: Thresholds,
): WordJudge {
  const listedAsPolar = new Map<number, boolean>();
  for (const entry of entries) {
    const { first, end } = tokensAt(tokens, entry.start, entry.end);
    for (let index = first; index < end; index++) listedAsPolar.set(index, entry.standIn.trim() !== NEUTRAL_STAND_IN);
  }
  const scoreOf = (index: number): number => {
    const scored = predictor.score(tokens, index, index + 1);
    return scored[POSITIVE] - scored[NEGATIVE];
  };
  return {
    isPolar: (index) => listedAsPolar.get(index) ?? Math.abs(scoreOf(index)) > polarWord,
    isName: (index) => listedAsPolar.get(index) === false,
  };
}
