/** JSON in which integers keep every digit. A tweet's id has 19, and `JSON.parse` alone would round it. */
import { DataError, describeType } from '../base/errors.js';

/** Such an integer is read as `{ [DIGITS]: "123…" }`. The key is random, so that no input can pose as one. */
const DIGITS = `digits-${crypto.randomUUID()}`;
const WRAPPED = new RegExp(`\\{"${DIGITS}":"(-?\\d+)"\\}`, 'g');
const MAY_HOLD_LONG = /[:,[]\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG = /^-?\d{16,}$/;
/** Each takes up to 130 bytes once parsed, so a body of nothing but brackets would take over a gigabyte. */
const MOST_CONTAINERS = 2_000_000;
const STRING_OR_OPENING = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[{]/gs;

/** @throws DataError if it is not JSON, and RangeError if it has too many objects and arrays. */
export function parseJson(json: string): unknown {
  let containers = 0;
  for (const [token] of json.length > MOST_CONTAINERS ? json.matchAll(STRING_OR_OPENING) : []) {
    if (token[0] !== '"' && ++containers > MOST_CONTAINERS)
      throw new RangeError(`the JSON has more than the limit of ${MOST_CONTAINERS} objects and arrays`);
  }
  try {
    const value = JSON.parse(json);
    return MAY_HOLD_LONG.test(json) ? JSON.parse(json.replace(STRING_OR_NUMBER, wrapLong)) : value;
  } catch (cause) {
    throw new DataError(`not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Writes what `parseJson` read. */
export function stringifyJson(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes(DIGITS) ? json.replace(WRAPPED, '$1') : json;
}

export function isLongInteger(value: unknown): boolean {
  return isRecord(value) && DIGITS in value;
}

export function describeJson(value: unknown): string {
  return isLongInteger(value) ? 'number' : describeType(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function wrapLong(token: string): string {
  return LONG.test(token) ? `{"${DIGITS}":"${token}"}` : token;
}
