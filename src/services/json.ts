/** JSON in which integers keep every digit. A tweet's id has 19, and `JSON.parse` alone would round it. */
import { DataError, describeType } from '../base/errors.js';

/** Such an integer is read as `{ [DIGITS]: "123…" }`. The key is random, so that no input can pose as one. */
const DIGITS = `digits-${crypto.randomUUID()}`;
const WRAPPED = new RegExp(`\\{"${DIGITS}":"(-?\\d+)"\\}`, 'g');
const MAY_HOLD_LONG = /[:,[]\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG = /^-?\d{16,}$/;

export function parseJson(json: string): unknown {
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
