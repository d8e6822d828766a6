/** Finds where JSON values start and end without parsing them, so that they can be copied digit for digit. */
import { BACKSLASH, BLANK, COLON, COMMA, QUOTE } from '../text/ascii.js';

const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** The first index from `from` on that is neither white space nor a separator. */
export function nextValue(text: string, from: number): number {
  let at = from;
  for (let code = text.charCodeAt(at); code <= BLANK || code === COMMA || code === COLON; code = text.charCodeAt(at)) {
    at++;
  }
  return at;
}

/** The end of the value at `start`, or -1 if the text, or the array around the value, ends first. */
export function valueEnd(text: string, start: number): number {
  if (text.charCodeAt(start) === CLOSE_BRACKET) return -1;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = closingQuote(text, at);
      if (at < 0) return -1;
      if (depth === 0) return at + 1;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      depth++;
    } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      if (depth === 0) return Math.max(at, start + 1);
      if (--depth === 0) return at + 1;
    } else if (depth === 0 && (code === COMMA || code <= BLANK)) {
      return at;
    }
  }
  return -1;
}

function closingQuote(text: string, open: number): number {
  for (let quote = text.indexOf('"', open + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return -1;
}

/** The length of the whole values at the start of `text`, up to one whose end is plain without what follows it. */
export function wholeValuesLength(text: string): number {
  let length = 0;
  for (let end = 0; end >= 0; end = valueEnd(text, nextValue(text, end))) {
    if (end > 0 && '"}]'.includes(text[end - 1])) length = end;
  }
  return length;
}

/** The keys of a valid JSON object, each with its value as written. */
export function membersOf(source: string): [key: string, value: string][] {
  const members: [string, string][] = [];
  for (let at = nextValue(source, 1); source.charCodeAt(at) === QUOTE; ) {
    const keyEnd = valueEnd(source, at);
    const start = nextValue(source, keyEnd);
    const end = valueEnd(source, start);
    members.push([JSON.parse(source.slice(at, keyEnd)), source.slice(start, end)]);
    at = nextValue(source, end);
  }
  return members;
}
