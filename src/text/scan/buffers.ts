/**
 * The arrays that hold the message at hand and its tokens. They are made once, at their largest, because V8 reads a
 * constant array in a third of the instructions that any other takes. Pages that no message reaches cost no memory.
 * Outside `text/` they are read through `Tokens`.
 */

import { PADDING } from '../bytes.js';
import { MAX_TEXT_LENGTH } from '../limits.js';

/** A user's word list can put this many bytes in the place of one character. */
const MOST_BYTES_PER_UNIT = 11;

/** A place apart from the message, for looking at a single word. A 0 lies before it. */
export const LONE_WORD_AT = MAX_TEXT_LENGTH * MOST_BYTES_PER_UNIT + 2 * PADDING;
export const LONE_WORD_BYTES = 4096;

/** Decoded UTF-8, followed by four zeros. */
export const bytes = new Uint8Array(LONE_WORD_AT + LONE_WORD_BYTES + PADDING);
export const view = new DataView(bytes.buffer);

/** Token `i` has the kind `kinds[i]`, and is spelt from `bytes[starts[i]]` up to `bytes[ends[i]]`. */
export const starts = new Int32Array(MAX_TEXT_LENGTH);
export const ends = new Int32Array(MAX_TEXT_LENGTH);
export const kinds = new Uint8Array(MAX_TEXT_LENGTH);
/** The scanner's keys come first. From here on, a table that heeds case makes keys of its own. */
export const CASED_KEYS_AT = 4 * MAX_TEXT_LENGTH;
/** Four numbers for each token: its head in lower case (see word-keys.ts), then the head's hash above its length. */
export const keys = new Int32Array(2 * CASED_KEYS_AT);
