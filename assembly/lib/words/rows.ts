// The network reads a text as rows of its word vectors. The first rows stand for no single word.

/** Closes every text. */
export const END_ROW = 0;
/** Opens the words of a hashtag. */
export const HASHTAG_ROW = 1;
/** Any symbol, emoji or word in another script that the vocabulary lacks. */
export const OTHER_ROW = 2;
/** Numbers, then mentions, links, email addresses and phone numbers. */
export const FIRST_KIND_ROW = 3;
/** Unknown words, from those spelt like very negative words to those spelt like very positive ones. */
export const FIRST_GUESS_ROW = FIRST_KIND_ROW + 5;
export const GUESS_ROWS = 7;
export const NO_GUESS_ROW = FIRST_GUESS_ROW + (GUESS_ROWS >> 1);
/** Opens a phrase with the score of the message around it, from very negative to very positive. */
export const FIRST_CONTEXT_ROW = FIRST_GUESS_ROW + GUESS_ROWS;
export const CONTEXT_ROWS = 7;
export const FIRST_WORD_ROW = FIRST_CONTEXT_ROW + CONTEXT_ROWS;
