import { BLANK } from '../text/ascii.js';

export const CARRIAGE_RETURN = 0x0d;
/** The first white space after the ASCII one. */
const NO_BREAK_SPACE = 0xa0;

export function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** The index of the next `sought` from `from` on, or the text's length if there is none. */
export function nextOrEnd(text: string, sought: string, from: number): number {
  const at = text.indexOf(sought, from);
  return at < 0 ? text.length : at;
}

/** The text from `start` up to the line end at `end`, without the `\r` of a Windows line end. */
export function sliceLine(text: string, start: number, end: number): string {
  return text.slice(start, end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN ? end - 1 : end);
}

export function isBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  return !(first > BLANK && first < NO_BREAK_SPACE) && text.trim() === '';
}

/** A value as an error message shows it: quoted, and cut if it is long. */
export function quoted(value: string): string {
  const MOST_SHOWN = 40;
  return JSON.stringify(value.length > MOST_SHOWN ? `${value.slice(0, MOST_SHOWN)}…` : value);
}
