/**
 * The arrays that hold the message at hand and its tokens. They are made once, at their largest, because V8 reads a
 * constant array in a third of the instructions that any other takes. Pages that no message reaches cost no memory.
 * Outside `text/` they are read through `Tokens`.
 */

import { PADDING } from '../bytes.js';
import { MAX_TEXT_LENGTH } from '../limits.js';

/** A user's word list can put this many bytes in the place of one character. */
const MOST_BYTES_PER_UNIT = 11;

/** The most that a message takes, with its padding. */
export const MOST_BYTES = MAX_TEXT_LENGTH * MOST_BYTES_PER_UNIT + PADDING;

/** A place apart from the message, for looking at a single word. A 0 lies before it. */
export const LONE_WORD_AT = MOST_BYTES + PADDING;
export const LONE_WORD_BYTES = 4096;

/** Decoded UTF-8, followed by four zeros. */
export const bytes = new Uint8Array(LONE_WORD_AT + LONE_WORD_BYTES + PADDING);
export const view = new DataView(bytes.buffer);

/** Two numbers for each token: where it starts in `bytes`, and its match, which is its end above its kind. */
export const found = new Int32Array(2 * MAX_TEXT_LENGTH);
