/** The few hundred common words that show how an English sentence is built. They stand in for a tagger, at no cost to load. */
import type { Tokens } from '../tokens.js';
import { WordTable } from '../words/word-table.js';

/** A word that is in no list. The other classes are bits, so that a mask names several. */
export const UNLISTED = 0;
export const ARTICLE = 1 << 0;
export const QUANTIFIER = 1 << 1;
export const SUBJECT = 1 << 2;
export const PRONOUN = 1 << 3;
export const COPULA = 1 << 4;
export const AUXILIARY = 1 << 5;
export const PREPOSITION = 1 << 6;
export const AND = 1 << 7;
export const BUT = 1 << 8;
export const SUBORDINATOR = 1 << 9;
export const ADVERB = 1 << 10;
/** A verb whose subject judges, and whose object is judged. */
export const FEELING = 1 << 11;
export const VERB = 1 << 12;
export const ADJECTIVE = 1 << 13;
/** A noun that names a time, an amount, the writer's company, or nothing much. */
export const LIGHT_NOUN = 1 << 14;
/** An abbreviation that leads up to a name. */
export const TITLE = 1 << 15;
export const ABBREVIATION = 1 << 16;
export const FIRST_FREE_CLASS = 1 << 17;

const LISTS: [number, string][] = [
  [ARTICLE, 'a an the my your ur his its our their'],
  [
    QUANTIFIER,
    `this that these those some any every each no another other such all both many much more most few less several
    one two three four five ten first last next only own same whole plenty`,
  ],
  [
    SUBJECT,
    `i we he she they i'm im i've ive i'd i'll we're we've we'd we'll he's she's they're theyre they've they'll it's
    you're youre you've you'll you'd that's thats there's theres`,
  ],
  [
    PRONOUN,
    `it you u me us him her them mine ours yours myself itself yourself everything something nothing anything everyone
    someone anyone everybody nobody none there here what who which how why`,
  ],
  [
    COPULA,
    `is are was were am isn't isnt aren't arent wasn't wasnt weren't werent ain't be been being seem seems seemed
    looks looked feels felt tastes tasted sounds smells smelled became`,
  ],
  [
    AUXILIARY,
    `has have had having hasn't haven't hadn't do does did don't dont doesn't doesnt didn't didnt will won't wont would
    wouldn't can cannot can't cant could couldn't should shouldn't may might must`,
  ],
  [
    PREPOSITION,
    `of in on at to for from with w/ without by about as into onto over under after before during through between
    around near than via per within against like due`,
  ],
  [AND, 'and & or nor plus'],
  [BUT, 'but though although tho however yet whereas while except despite'],
  [SUBORDINATOR, 'because cause cuz if when where since until unless whether once'],
  [
    ADVERB,
    `not never very really so too quite rather pretty just also even still always often ever again already almost now then soon
    well up down out off back away enough kinda super somewhat maybe else far overall please yes oh ok lol rt`,
  ],
  [
    FEELING,
    `love loves loved loving luv likes liked hate hates hated enjoy enjoys enjoyed adore adores adored dislike dislikes
    disliked recommend recommends recommended prefer prefers appreciate appreciated try avoid`,
  ],
  [
    VERB,
    `get gets got getting go goes went going gone come comes came make makes made making take takes took taken give gives
    gave given say says said tell told think thinks thought know knew see saw seen want wants need needs keep keeps kept
    find found buy bought eat ate put let left work works run runs ran use using done sent`,
  ],
  [ADJECTIVE, 'new old big small large little long short high low hot cold fast slow full real sure right extra'],
  [
    LIGHT_NOUN,
    `time times day days today tonight tomorrow yesterday night morning week weeks month months year years hour hours
    minutes thing things lot lots bit way kind sort part reason fact point people guys husband wife boyfriend girlfriend
    friend friends family son daughter mom mum dad`,
  ],
  [TITLE, 'mr mrs ms dr prof st mt sen rep gov gen capt sgt lt vs v cf e.g e.g. i.e i.e. eg ie feat ft'],
  [
    ABBREVIATION,
    `etc inc ltd co corp jr sr dept ave blvd rd approx est esp incl appt apt vol fig pp min mins hr hrs oz lb lbs
    jan feb apr aug sep sept oct nov dec mon tue tues thu thurs fri`,
  ],
];

let known: { table: WordTable; classes: number[] } | undefined;

function readLists(): NonNullable<typeof known> {
  const entries = LISTS.flatMap(([wordClass, list]) => list.split(/\s+/).map((word) => ({ word, wordClass })));
  const words = entries.map(({ word }) => word);
  return { table: WordTable.of(words, { ignoreCase: true }), classes: entries.map(({ wordClass }) => wordClass) };
}

export function classOf(tokens: Tokens, index: number): number {
  known ??= readLists();
  const word = known.table.find(tokens.view, tokens.start(index), tokens.end(index));
  return word < 0 ? UNLISTED : known.classes[word];
}
