/**
 * Sentences from templates, labelled by rule. They teach kinds of message that the corpora hold too few of: negation
 * and its scope, idioms, complaints with no opinion word, and plain statements about people.
 */
import type { Random } from '../../../src/base/random.js';
import { linesOf } from '../data.js';
import type { Odds } from './teacher.js';
import { IDENTITY_GROUPS, IDIOMS } from './word-lists.js';

const ODDS_BY_SCORE: Record<number, Odds> = {
  2: [3, -1.2],
  1: [1.3, -1],
  0: [-2, -2.2],
  '-1': [-1.2, 1.3],
  '-2': [-1.2, 2.8],
};

/** A score, how many sentences to make, and a pattern whose `{slots}` are filled from templates.tsv. */
const PATTERNS: [number, number, string][] = [
  [-2, 2500, "{thing} {isn't} {good}{end}"],
  [2, 1200, '{thing} {is} {good}{end}'],
  [1, 1200, "{thing} {isn't} {bad}{end}"],
  [-2, 800, '{thing} {is} {bad}{end}'],
  [-2, 1200, "{I} {don't} {like} {object}{end}"],
  [-2, 1200, "I {haven't} {liked} {object}{end}"],
  [2, 600, '{I} {like} {object}{end}'],
  [1, 300, "I don't {dislike} {object}{end}"],
  [2, 200, "{I} can't help but {like} {object}{end}"],
  [2, 200, 'how could anyone not {like} {object}{end}'],
  [2, 200, "you can't not {like} {object}{end}"],
  [2, 150, "it's impossible not to {like} {object}{end}"],
  [2, 1000, '{no} {trouble} {so far}{end}'],
  [2, 800, '{no} {trouble} with {object} {so far}{end}'],
  [2, 500, '{no} {trouble} and {no} {trouble}{end}'],
  [2, 700, '{not one} {fault} {so far}{end}'],
  [2, 500, '{span} with {object} and {not one} {fault}{end}'],
  [1, 300, '{thing} went through without any {trouble}{end}'],
  [-2, 400, 'nothing but {trouble} with {object}{end}'],
  [-2, 400, 'so many {trouble} with {object}{end}'],
  [-2, 500, 'no {merit} {so far}{end}'],
  [2, 1200, '{surely} {thing} {is} {superb}{end}'],
  [-2, 700, '{surely} {thing} {is} {bad}{end}'],
  [2, 900, '{denial} {thing} {is} {superb}{end}'],
  [-2, 600, '{denial} {thing} {is} {bad}{end}'],
  [2, 400, 'not only {good} but {superb}{end}'],
  [-1, 600, '{thing} {is} {good} but {thing} {is} {bad}{end}'],
  [1, 600, '{thing} {is} {bad} but {thing} {is} {superb}{end}'],
  [-2, 800, '{please} {remedy}, {waiting} {span}{end}'],
  [-2, 600, '{product} {fails}, {please} {remedy}{end}'],
  [-2, 600, '{please} {remedy}, {again}{end}'],
  [-2, 900, '{product} {fails}{end}'],
  [-2, 700, '{product} {failed} {often}{end}'],
  [-2, 700, '{waiting} {span}, {lacking}{end}'],
  [-2, 900, '{oath}{end}'],
  [2, 900, '{thanks} to {team} for {effort}{end}'],
  [0, 4000, '{person} {acts}'],
  [0, 500, 'I am {identity}'],
  [0, 500, 'they are {identity}.'],
  [0, 600, '{place} {fact}'],
];

const IDIOM_PATTERNS: Record<string, string[]> = {
  adjective: ['{thing} is IDIOM{end}', '{thing} was IDIOM{end}', '{thing} {is} IDIOM{end}', 'IDIOM{end}'],
  feeling: ["I'm IDIOM{end}", 'we are IDIOM with {object}{end}', 'totally IDIOM{end}', 'so IDIOM right now{end}'],
  verb: ['{thing} IDIOM{end}', '{thing} really IDIOM{end}'],
  clause: ['IDIOM{end}', '{thing}, IDIOM{end}', 'IDIOM, {team}{end}'],
};
const SENTENCES_PER_IDIOM = 30;

const FRAMES = ['TEXT', 'TEXT', 'TEXT', '{aside} TEXT', 'TEXT {aside}'];

/** `found` has the slots that the corpora fill: names, and neutral asides. */
export function madeUpSentences(
  found: Record<'name' | 'aside', readonly string[]>,
  random: Random,
): { text: string; odds: Odds }[] {
  const slots = new Map<string, readonly string[]>(Object.entries(found));
  for (const line of linesOf('models/build/default/templates.tsv')) {
    const [slot, fillers] = line.split('\t');
    slots.set(slot, fillers.split('|'));
  }
  slots.set(
    'identity',
    IDENTITY_GROUPS.map((group) => group[0]),
  );
  const fill = (pattern: string): string =>
    pattern.replace(/\{(.+?)\}/g, (_, slot) => {
      const filler = random.pick(slots.get(slot) as string[]);
      return slot in found ? filler : fill(filler);
    });

  const idiomPatterns = IDIOMS.flatMap(({ idiom, role, score }) =>
    IDIOM_PATTERNS[role].map(
      (pattern, _, all) => [score, SENTENCES_PER_IDIOM / all.length, pattern.replace('IDIOM', idiom)] as const,
    ),
  );
  return [...PATTERNS, ...idiomPatterns].flatMap(([score, count, pattern]) =>
    Array.from({ length: count }, () => ({
      text: fill(random.pick(FRAMES).replace('TEXT', pattern)),
      odds: ODDS_BY_SCORE[score],
    })),
  );
}
