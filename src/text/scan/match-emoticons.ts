/** Emoticons and emoji. Each function gives the end of the token that starts at `start`, or 0 if there is none. */

import {
  APOSTROPHE,
  BACKSLASH,
  CARET,
  CLOSE,
  DOT,
  EIGHT,
  GREATER,
  HYPHEN,
  LESS,
  LOW_LINE,
  LOWER_O,
  LOWER_X,
  OPEN,
  SLASH,
  THREE,
  UPPER_D,
} from '../ascii.js';
import { ALPHANUMERIC, BYTE_CLASSES, byteSet, lowerByte, MARK, PICTOGRAPH, SPACE, widthOf } from '../bytes.js';
import { bytes } from './buffers.js';
import { classAt, codePointAt, EMOJI_SELECTOR, KEYCAP, skip } from './characters.js';

const EYES = byteSet(':;=');
const NOSES = byteSet('-o^');
const MOUTHS = byteSet(')(][');
/** These are mouths only where no word goes on after them: `:D` but not `:Dave`, `:/` but not `:/home`. */
const GUARDED_MOUTHS = byteSet('DdPpOoSsCcXxb03/\\|*$@><}{');
const SQUINTING_MOUTHS = byteSet('DdP');
const UPRIGHT_EYES = byteSet('^-><oO0TxX*;.=@uU');
const SMALL_MOUTHS = byteSet('.-');
const ON_KEYS = byteSet('0123456789#*');

/** Figures that follow no pattern. */
const FIGURES = ['¯\\_(ツ)_/¯', 'ಠ_ಠ', '¬_¬', '\\o/', '\\m/'].map((figure) => new TextEncoder().encode(figure));

/** The bytes that can start an emoticon. */
export const STARTS_EMOTICON = byteSet(':;=8xXD()<>^-oO0T*.@uU');
for (const figure of FIGURES) STARTS_EMOTICON[figure[0]] = 1;

const JOINER = 0x200d;

export function matchEmoticon(start: number): number {
  if (bytes[start] >= 0x80 || bytes[start] === BACKSLASH) return matchFigure(start);
  return matchUpright(start) || matchSideways(start) || matchReversed(start) || matchHeart(start);
}

function matchFigure(start: number): number {
  for (const figure of FIGURES) {
    let length = 0;
    while (length < figure.length && bytes[start + length] === figure[length]) length++;
    if (length === figure.length) return start + length;
  }
  return 0;
}

function skipRepeats(position: number): number {
  let end = position + 1;
  while (bytes[end] === bytes[position]) end++;
  return end;
}

function endUnlessWordFollows(end: number): number {
  return classAt(end) & ALPHANUMERIC || matchKeycap(end - 1) ? 0 : end;
}

function matchMouth(position: number): number {
  if (MOUTHS[bytes[position]]) return skipRepeats(position);
  return GUARDED_MOUTHS[bytes[position]] ? endUnlessWordFollows(skipRepeats(position)) : 0;
}

/** `:)` `>:-(` `:'(` `8-)` `xD` */
function matchSideways(start: number): number {
  if (lowerByte(bytes[start]) === LOWER_X) {
    const isFace = bytes[start] === LOWER_X ? SQUINTING_MOUTHS[bytes[start + 1]] : bytes[start + 1] === UPPER_D;
    return isFace || bytes[start + 1] === CLOSE ? matchMouth(start + 1) : 0;
  }
  if (bytes[start] === EIGHT)
    return bytes[start + 1] === HYPHEN && MOUTHS[bytes[start + 2]] ? matchMouth(start + 2) : 0;
  let position = bytes[start] === GREATER ? start + 1 : start;
  if (!EYES[bytes[position++]]) return 0;
  if (bytes[position] === APOSTROPHE) position++;
  return (NOSES[bytes[position]] && matchMouth(position + 1)) || matchMouth(position);
}

/** `(:` `)-:` `D:`, which count only after a space, as `(see above):` shows. */
function matchReversed(start: number): number {
  const mouth = bytes[start];
  if (mouth !== OPEN && mouth !== CLOSE && mouth !== UPPER_D) return 0;
  if (start > 0 && (bytes[start - 1] === mouth || (mouth !== OPEN && !(BYTE_CLASSES[bytes[start - 1]] & SPACE))))
    return 0;
  let position = mouth === UPPER_D ? start + 1 : skipRepeats(start);
  if (bytes[position] === HYPHEN || bytes[position] === APOSTROPHE) position++;
  return EYES[bytes[position]] && !matchSideways(position) ? endUnlessWordFollows(position + 1) : 0;
}

/** `^_^` `-__-` `>.<` `o_O` `^^` */
function matchUpright(start: number): number {
  const eye = bytes[start];
  const mouth = bytes[start + 1];
  if (!UPRIGHT_EYES[eye]) return 0;
  if (eye === CARET && mouth === CARET) return skipRepeats(start);
  if (mouth !== LOW_LINE && !(SMALL_MOUTHS[mouth] && mouth !== eye)) return 0;
  const other = mouth === LOW_LINE ? skipRepeats(start + 1) : start + 2;
  const isPair = lowerByte(bytes[other]) === lowerByte(eye) || (eye === GREATER && bytes[other] === LESS);
  const isWordOrNumber =
    mouth !== LOW_LINE && BYTE_CLASSES[eye] & ALPHANUMERIC && !(mouth === DOT && lowerByte(eye) === LOWER_O);
  return isPair && !isWordOrNumber ? endUnlessWordFollows(other + 1) : 0;
}

/** `<3` `</3` */
function matchHeart(start: number): number {
  if (bytes[start] !== LESS) return 0;
  const position = bytes[start + 1] === SLASH ? start + 2 : start + 1;
  return bytes[position] === THREE ? endUnlessWordFollows(skipRepeats(position)) : 0;
}

function isRegionalIndicator(codePoint: number): boolean {
  return codePoint >= 0x1f1e6 && codePoint <= 0x1f1ff;
}

function isSkinTone(codePoint: number): boolean {
  return codePoint >= 0x1f3fb && codePoint <= 0x1f3ff;
}

/** A pictograph with its selectors, skin tone and tags, and whatever is joined to it; or a flag. */
export function matchEmoji(start: number): number {
  let previous = codePointAt(start);
  let end = start + widthOf(bytes[start]);
  if (isRegionalIndicator(previous) && isRegionalIndicator(codePointAt(end))) return skip(end + 4, MARK);
  while (bytes[end] >= 0x80) {
    const codePoint = codePointAt(end);
    const characterClass = classAt(end);
    const modifies = characterClass & MARK || codePoint === EMOJI_SELECTOR || isSkinTone(codePoint);
    if (!modifies && !(previous === JOINER && characterClass & PICTOGRAPH)) break;
    previous = codePoint;
    end += widthOf(bytes[end]);
  }
  return end;
}

/** A digit, `#` or `*` on a key. */
export function matchKeycap(start: number): number {
  if (bytes[start + 1] < 0x80 || !ON_KEYS[bytes[start]]) return 0;
  const position = codePointAt(start + 1) === EMOJI_SELECTOR ? start + 4 : start + 1;
  return codePointAt(position) === KEYCAP ? position + 3 : 0;
}
