/** Numbers in a piece's state. */
export const WIDTH = 384;
export const HEAD_WIDTH = 32;
/** Feed-forward units in a layer. */
export const UNITS = 1024;
/** In a map from a state, each eight outputs have weights for this many of its pairs of numbers. */
export const KEPT_PAIRS = 120;
/** A multiple of 4, since pieces are multiplied four at a time. */
export const MOST_PIECES = 160;
