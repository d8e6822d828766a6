/** Names for the ASCII bytes that give records their shape. */
export * from '../../text/ascii.js';

export const TAB = 0x09;
export const CARRIAGE_RETURN = 0x0d;
export const NINE = 0x39;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const LOWER_E = 0x65;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
