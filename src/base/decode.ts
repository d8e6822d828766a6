/** Bytes to text, refusing what is not in the encoding. Callers add the place to the error. */
import { DataError } from './errors.js';

/** Decodes a text that comes in pieces. */
export class StrictDecoder {
  /** The standard name, whichever of its names was given. */
  readonly encoding: string;
  private readonly decoder: TextDecoder;

  /** @throws RangeError if no encoding has that name. */
  constructor(encoding: string, { keepsByteOrderMark = false } = {}) {
    this.decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: keepsByteOrderMark });
    this.encoding = this.decoder.encoding;
  }

  /** @throws DataError if the bytes are not in the encoding, or the last ones end inside a character. */
  decode(bytes: Uint8Array | undefined, isLast: boolean): string {
    try {
      return this.decoder.decode(bytes, { stream: !isLast });
    } catch (cause) {
      throw new DataError(`not ${this.encoding} text`, { cause });
    }
  }
}

const utf8 = new StrictDecoder('utf-8');

/** A whole text, in UTF-8 unless told, without its byte order mark. It throws as `StrictDecoder` does. */
export function decodeStrictly(bytes: Uint8Array, encoding?: string): string {
  return (encoding ? new StrictDecoder(encoding) : utf8).decode(bytes, true);
}
