/** A message as the server and the Kafka worker receive it. */
import { DataError, describeType } from '../base/errors.js';
import { checkText } from '../text/limits.js';
import { describeJson, isLongInteger, isRecord, stringifyJson } from './json.js';

export interface Message {
  text: string;
  /** The sender's own; it comes back with the result. */
  id?: unknown;
}

/** Reads a parsed JSON value: a string, or an object with the text in `field` and perhaps an `id`. */
export function readMessage(value: unknown, field = 'text'): Message {
  if (typeof value === 'string') return readMessage({ text: value });
  if (!isRecord(value) || isLongInteger(value))
    throw new DataError(`a message is a string or an object, not ${describeJson(value)}`);
  if (!Object.hasOwn(value, field)) throw new DataError(`the field "${field}" is missing`);
  const { id, [field]: text } = value;
  if (typeof text !== 'string') throw new DataError(`"${field}" must be a string, not ${describeJson(text)}`);
  if (typeof id === 'object' && id !== null && !isLongInteger(id)) {
    throw new DataError(`"id" must be a string or a number, not ${describeType(id)}`);
  }
  checkText(text);
  return { text, id };
}

/** The JSON of an answer, which is an object, with the message's id before its fields. */
export function writeAnswer(message: Message, answer: object): string {
  const json = JSON.stringify(answer);
  return message.id === undefined ? json : `{"id":${stringifyJson(message.id)},${json.slice(1)}`;
}

/** What `read` returns, or the error that it throws: one bad record must not stop a stream. */
export function orError<T>(read: () => T): T | Error {
  try {
    return read();
  } catch (error) {
    return error as Error;
  }
}

/** Answers all items that are no errors in one call. The errors keep their places. */
export async function answerValid<In, Out>(
  items: (In | Error)[],
  answer: (valid: In[]) => Promise<Out[]>,
): Promise<(Out | Error)[]> {
  const answers = await answer(items.filter((item): item is In => !(item instanceof Error)));
  let next = 0;
  return items.map((item) => (item instanceof Error ? item : answers[next++]));
}
