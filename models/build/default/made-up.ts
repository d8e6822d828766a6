/** Sentences from templates, labelled by rule. They teach the kinds of message that the corpora hold too few of. */
import type { Random } from '../../../src/base/random.js';
import { type Odds, toProbabilities } from '../../teacher/odds.js';
import { findNames } from './names.js';
import { type Pattern, Templates } from './templates.js';
import { IDENTITY_GROUPS, IDIOMS, OPINION_WORDS } from './word-lists.js';

export interface Judged {
  text: string;
  odds: Odds;
}

export const ODDS_BY_SCORE: Record<number, Odds> = {
  2: [3.2, -1],
  1: [2, -0.8],
  0: [-2.5, -2.5],
  '-1': [-0.8, 2],
  '-2': [-1, 3.2],
};

const IDIOM_PATTERNS: Record<string, string> = {
  adjective: '[{thing} {be} |{thing} {be} |{thing} {is} |]IDIOM{end}',
  feeling: "[I'm IDIOM|we are IDIOM with {object}|totally IDIOM|so IDIOM right now]{end}",
  verb: '{thing} [||really |just ]IDIOM{end}',
  clause: '[IDIOM|IDIOM|{thing}, IDIOM|IDIOM, {team}]{end}',
};
const SENTENCES_PER_IDIOM = 30;

/** A neutral aside makes a sentence less of a pattern. */
const FRAMES = [...Array(5).fill('TEXT'), '{aside} TEXT', '{aside} TEXT', 'TEXT {aside}', '@user TEXT', '{fact}. TEXT'];
const SURE = { neutral: 0.75, polar: 0.9 };
const LONGEST_SENTENCE = 110;

/** Whether a text is a short sentence, written with care. */
export function isSentence(text: string): boolean {
  return text.length < LONGEST_SENTENCE && /^[A-Z][^@#]* [^@#]*[.!]$/.test(text);
}

/** Templates whose slots for real sentences and for names are filled from `passages`, which the teacher judged. */
export function openTemplates(passages: readonly Judged[], random: Random): Templates {
  const sentences = passages.filter(({ text }) => isSentence(text));
  const surely = (label: number, least: number): string[] =>
    sentences.filter(({ odds }) => toProbabilities(odds)[label] > least).map(({ text }) => text);
  const listed = (role: string, sign: number): string[] =>
    OPINION_WORDS.filter((word) => word.role === role && word.score * sign > 0).map(({ text }) => text);
  const { places, others } = findNames(passages.map(({ text }) => text));
  const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);
  const given = {
    'said+': surely(0, SURE.polar),
    aside: surely(1, SURE.neutral),
    'said-': surely(2, SURE.polar),
    'adjective+': listed('adjective', 1),
    'adjective-': listed('adjective', -1),
    'noun+': listed('noun', 1),
    'noun-': listed('noun', -1),
    // A name comes as often as the root of its count, so the famous are taught too.
    name: [...others].flatMap(([name, count]) => Array(Math.ceil(Math.sqrt(count))).fill(capitalised(name))),
    place: [...places].map(capitalised),
    identity: IDENTITY_GROUPS.map((group) => group[0]),
  };
  return new Templates(given, random);
}

/** About 250,000 sentences, or that `share` of them. `kind` names the file of templates that each came from. */
export function madeUpSentences(passages: readonly Judged[], random: Random, share = 1): (Judged & { kind: string })[] {
  const templates = openTemplates(passages, random);
  const idioms = IDIOMS.map(({ text, role, score }): Pattern => {
    return { kind: 'idioms', score, count: SENTENCES_PER_IDIOM, text: IDIOM_PATTERNS[role].replaceAll('IDIOM', text) };
  });
  return [...templates.patterns, ...idioms].flatMap(({ kind, score, count, text }) =>
    Array.from({ length: Math.ceil(share * count) }, () => ({
      text: templates.fill(random.pick(FRAMES).replace('TEXT', () => text)),
      odds: ODDS_BY_SCORE[score],
      kind,
    })),
  );
}
