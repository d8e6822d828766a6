/** What one byte of UTF-8 tells, and the classes of characters. */

/** Bytes that can be read past the end of any token or word. */
export const PADDING = 16;

export const SPACE = 1;
export const LETTER = 2;
export const DIGIT = 4;
const UNDERSCORE = 8;
/** Combining marks and joiners: they belong to the character before them. */
export const MARK = 16;
export const PICTOGRAPH = 32;
export const STOP = 64;
export const OTHER = 128;
export const ALPHANUMERIC = LETTER | DIGIT;
export const WORD_CHARACTER = ALPHANUMERIC | UNDERSCORE;

/** Marks the bytes with these characters' codes in a table that a byte indexes. */
export function byteSet(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}

function asciiClass(character: string): number {
  if (character <= ' ' || character === '\x7f') return SPACE;
  if (/[a-z]/i.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  if (character === '_') return UNDERSCORE;
  return '.,!?;:\'"()[]{}-'.includes(character) ? STOP : OTHER;
}

/** The class of each ASCII byte. The bytes of longer characters have none. */
export const BYTE_CLASSES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? asciiClass(String.fromCharCode(byte)) : 0,
);

/** The length in bytes of the character that starts with `byte`. */
export function widthOf(byte: number): number {
  if (byte < 0x80) return 1;
  if (byte < 0xe0) return 2;
  return byte < 0xf0 ? 3 : 4;
}

export function isUpperByte(byte: number): boolean {
  return byte >= 0x41 && byte <= 0x5a;
}

export function lowerByte(byte: number): number {
  return isUpperByte(byte) ? byte | 0x20 : byte;
}
