/** What is accepted as a message. */
import { describeType } from '../base/errors.js';

/** The longest message, in UTF-16 code units. */
export const MAX_TEXT_LENGTH = 2 ** 20;

export function checkText(text: unknown, index?: number): asserts text is string {
  if (typeof text === 'string' && text.length <= MAX_TEXT_LENGTH) return;
  const subject = index === undefined ? 'the text' : `the text at index ${index}`;
  if (typeof text !== 'string') throw new TypeError(`${subject} must be a string, not ${describeType(text)}`);
  throw new RangeError(describeOverlong(text, subject));
}

export function describeOverlong(text: string, subject = 'the text'): string {
  return `${subject} has ${text.length} characters, over the limit of ${MAX_TEXT_LENGTH} (1 MiB)`;
}

/** A checked copy of a caller's batch, so that reading it runs none of their code. An error names the text's index. */
export function checkTexts(texts: Iterable<string>): string[] {
  if (typeof texts !== 'object' || typeof texts?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`the texts must be an array of strings, not ${describeType(texts)}`);
  }
  const list = [...texts];
  for (let index = 0; index < list.length; index++) checkText(list[index], index);
  return list;
}
