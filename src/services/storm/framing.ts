/** Storm's multilang framing: one JSON value, then a line that says `end`. */
import { DataError } from '../../base/errors.js';
import { Cutter } from '../../records/bytes/cutter.js';
import { parseJson, stringifyJson } from '../json.js';

const LARGEST_FRAME = 128 * 2 ** 20;
/** Storm's JSON writer puts these numbers out bare, though JSON has no such words. */
const NOT_FINITE = /NaN|Infinity/;
const STRING_OR_NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/gs;

export function frame(message: object): string {
  return `${stringifyJson(message)}\nend\n`;
}

export class FrameReader {
  private readonly cutter: Cutter;
  private json = '';

  constructor(private readonly largest = LARGEST_FRAME) {
    this.cutter = new Cutter(largest);
  }

  /** The values that `chunk` completes. After a `DataError` the two sides are out of step, and must part. */
  push(chunk: Uint8Array): unknown[] {
    const values: unknown[] = [];
    for (const { bytes, isOversize } of this.cutter.push(chunk)) {
      if (isOversize) throw this.tooLarge();
      for (const line of Buffer.from(bytes.subarray(0, -1)).toString().split('\n')) {
        if (line === 'end' || line === 'end\r') values.push(this.take());
        else this.json = this.json === '' ? line : `${this.json}\n${line}`;
        if (this.json.length > this.largest) throw this.tooLarge();
      }
    }
    return values;
  }

  private take(): unknown {
    const { json } = this;
    this.json = '';
    try {
      return parseJson(NOT_FINITE.test(json) ? json.replace(STRING_OR_NOT_FINITE, stringOrNull) : json);
    } catch (cause) {
      throw new DataError(`a message from Storm is ${(cause as Error).message}`, { cause });
    }
  }

  private tooLarge(): DataError {
    return new DataError(`a message from Storm is over the limit of ${this.largest} bytes`);
  }
}

function stringOrNull(token: string): string {
  return token.startsWith('"') ? token : 'null';
}
