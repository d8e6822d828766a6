/** Letters that people paste for their looks: 𝗯𝗼𝗹𝗱, 𝓈𝒸𝓇𝒾𝓅𝓉, ｗｉｄｅ, ⓒⓘⓡⓒⓛⓔⓓ, ꜱᴍᴀʟʟ ᴄᴀᴘɪᴛᴀʟꜱ and the like. */
import { PICTOGRAPH } from '../bytes.js';
import { classOfCodePoint, codePointAt, EMOJI_SELECTOR } from './characters.js';

/** The first bytes of their UTF-8. */
export const STARTS_STYLED = '\xc7\xc9\xca\xcb\xe1\xe2\xea\xef\xf0';

const FIRST_STYLED = 0x1eb;
const LAST_STYLED = 0x1f189;
const UPPER_A = 0x41;
const LOWER_A = 0x61;
const ALPHABET = 26;

/** Unicode gives these no plain form. It has no small capital Q or X, so generators use ǫ and x. */
const SMALL_CAPITALS = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ';
const ALPHABETS_ON_BLACK = [0x1f150, 0x1f170];
/** The other digits and signs that have a plain form, as ² and ① do, mean something else by it. */
const WIDE_OR_MATHEMATICAL = /[\uff01-\uff5e\u{1d7ce}-\u{1d7ff}]/u;

/** Filled as characters are met: an ASCII code, or `UNSTYLED`. */
const plainForms = new Uint8Array(LAST_STYLED + 1);
const UNSTYLED = 1;

function findPlainForm(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (SMALL_CAPITALS.includes(character)) return LOWER_A + SMALL_CAPITALS.indexOf(character);
  const first = ALPHABETS_ON_BLACK.find((start) => codePoint >= start && codePoint < start + ALPHABET);
  if (first) return UPPER_A + codePoint - first;
  const plain = character.normalize('NFKC');
  return /^[a-zA-Z]$/.test(plain) || WIDE_OR_MATHEMATICAL.test(character) ? plain.charCodeAt(0) : UNSTYLED;
}

/** The ASCII character that a styled one stands for; any other stays as it is. The message goes on at `next`. */
export function unstyled(codePoint: number, next: number): number {
  if (codePoint < FIRST_STYLED || codePoint > LAST_STYLED) return codePoint;
  plainForms[codePoint] ||= findPlainForm(codePoint);
  if (plainForms[codePoint] === UNSTYLED) return codePoint;
  // With the selector, a few letters in squares and circles are emoji.
  const isEmoji = codePointAt(next) === EMOJI_SELECTOR && classOfCodePoint(codePoint) === PICTOGRAPH;
  return isEmoji ? codePoint : plainForms[codePoint];
}

/** The combining lines that strike a letter through or underline it. */
export function isLine(codePoint: number): boolean {
  return codePoint >= 0x332 && codePoint <= 0x338;
}
