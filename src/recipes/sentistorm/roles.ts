/** What SentiStorm makes of each of the tagger's tags. */
import { TAGS } from '../../tagger/tags.js';
import { WORD_CLASSES } from '../../text/normalise/lemmatizer.js';

/** For each tag, the number of the group that lists it; or the number of groups, if none does. */
function groupsOf(...groups: string[]): Uint8Array {
  return Uint8Array.from(TAGS, (tag) => [...groups, tag].findIndex((group) => group.includes(tag)));
}

/** The eight counts of section 4.6.2: nouns, verbs, adjectives, adverbs, interjections, punctuation, hashtags, emoticons. */
export const TAG_GROUPS = groupsOf('NO^SZ', 'VT', 'A', 'R', '!', ',', '#', 'E');

/**
 * A word is read in one of these roles, which decides its term and its scores: each of `WORD_CLASSES`, then an emoticon,
 * punctuation, a word that makes no term, and any other word.
 */
export const ROLES = groupsOf('NO^SZ', 'V', 'A', 'R', 'E', ',', '$G@~U');
export const EMOTICON_ROLE = WORD_CLASSES.length;
export const PUNCTUATION_ROLE = EMOTICON_ROLE + 1;
export const OTHER_ROLE = PUNCTUATION_ROLE + 2;
export const ROLE_COUNT = OTHER_ROLE + 1;
