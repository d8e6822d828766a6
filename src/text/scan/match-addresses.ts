/**
 * Links, email addresses and phone numbers. Each function gives the end of the token that starts at `start`, or 0 if
 * there is none. A match that fails looks only a bounded way ahead, which keeps scanning linear.
 */

import { AT, CLOSE, COLON, DOT, HYPHEN, OPEN, PLUS, SLASH } from '../ascii.js';
import { ALPHANUMERIC, BYTE_CLASSES, byteSet, DIGIT, LETTER } from '../bytes.js';
import { bytes } from './buffers.js';
import { skipAscii, spells } from './characters.js';

const LETTERS_AND_DIGITS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const IN_URL = byteSet(`${LETTERS_AND_DIGITS}-._~:/?#[]@!$&'()*+,;=%`);
const ENDS_URL = byteSet(`${LETTERS_AND_DIGITS}-_/=#`);
const IN_MAILBOX = byteSet(`${LETTERS_AND_DIGITS}._%+-`);
const IN_HOST_LABEL = byteSet(`${LETTERS_AND_DIGITS}-`);
const PHONE_SEPARATORS = byteSet(' .-');
const LONGEST_MAILBOX = 64;
const LONGEST_HOST = 64;
/** Without a scheme or a path only these make a link, so that `the end.it was` stays words. */
const SURE_DOMAINS = ['com', 'org', 'net', 'edu', 'gov', 'io', 'uk', 'tv', 'fm', 'ly', 'info'];

function restOfUrl(position: number): number {
  let end = position;
  while (IN_URL[bytes[end]]) end++;
  while (end > position && !ENDS_URL[bytes[end - 1]]) end--;
  return end;
}

/** The end of a host name with at least one dot. */
function matchHost(start: number): number {
  const limit = start + LONGEST_HOST;
  let end = start;
  let dots = 0;
  while (end < limit) {
    if (bytes[end] === DOT && BYTE_CLASSES[bytes[end + 1]] & ALPHANUMERIC) dots++;
    else if (!IN_HOST_LABEL[bytes[end]]) break;
    end++;
  }
  return dots > 0 && end < limit ? end : 0;
}

/** `wordEnd` is the end of the letters and digits at `start`. */
export function matchUrl(start: number, wordEnd: number): number {
  if (bytes[wordEnd] === COLON) {
    return bytes[wordEnd + 1] === SLASH && bytes[wordEnd + 2] === SLASH ? restOfUrl(wordEnd + 3) : 0;
  }
  const hostEnd = matchHost(start);
  if (!hostEnd) return 0;
  if (spells(start, 'www.')) return restOfUrl(start + 'www.'.length);
  const domain = bytes.lastIndexOf(DOT, hostEnd - 1) + 1;
  const length = hostEnd - domain;
  if (skipAscii(domain, LETTER) !== hostEnd) return 0;
  if (bytes[hostEnd] === SLASH && (length === 2 || length === 3)) return restOfUrl(hostEnd);
  return SURE_DOMAINS.some((name) => name.length === length && spells(domain, name)) ? hostEnd : 0;
}

export function matchEmail(start: number): number {
  let end = start;
  while (IN_MAILBOX[bytes[end]] && end < start + LONGEST_MAILBOX) end++;
  return bytes[end] === AT && BYTE_CLASSES[bytes[end - 1]] & ALPHANUMERIC ? matchHost(end + 1) : 0;
}

/** `555-123-4567`, `(555) 123 4567`, `+44 20 7946 0958`: ten to fifteen digits in groups. */
export function matchPhone(start: number): number {
  const international = bytes[start] === PLUS;
  let position = international ? start + 1 : start;
  let digits = 0;
  let groups = 0;
  let end = 0;
  while (digits < 15) {
    const bracketed = bytes[position] === OPEN;
    const first = bracketed ? position + 1 : position;
    position = skipAscii(first, DIGIT);
    const size = position - first;
    if (size === 0 || (bracketed && bytes[position++] !== CLOSE)) break;
    digits += size;
    groups++;
    const isNorthAmerican = size === 4 && ((groups === 3 && digits === 10) || (groups === 4 && digits === 11));
    if (international ? digits >= 10 && digits <= 15 : isNorthAmerican) end = position;
    if (!international && size !== 3 && !(groups === 1 && size === 1 && bytes[position] === HYPHEN)) break;
    if (PHONE_SEPARATORS[bytes[position]]) position++;
  }
  return BYTE_CLASSES[bytes[end]] & ALPHANUMERIC ? 0 : end;
}
