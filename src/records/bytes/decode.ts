import { isUtf8 } from '#platform';
import { StrictDecoder } from '../../base/decode.js';
import { UsageError } from '../../base/errors.js';
import { ChoiceError } from '../layout/layout.js';
import { NEWLINE } from './ascii.js';
import { ByteBuffer } from './byte-buffer.js';
import { type Chunks, Lookahead } from './chunks.js';
import { countOf } from './search.js';

const UTF8 = 'utf-8';
const MARK_BYTES = 2;
const ENCODINGS_BY_MARK = new Map([
  [0xefbb, UTF8],
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

/**
 * A file in UTF-8. Another encoding is converted strictly, and UTF-8 is left for `checkUtf8`. A byte order mark overrides
 * `encoding`, as in browsers, and is kept.
 */
export async function* toUtf8(chunks: Chunks, name: string, encoding = UTF8): AsyncGenerator<Uint8Array> {
  const named = createDecoder(encoding).encoding;
  const source = new Lookahead(chunks);
  const first = await source.gather(MARK_BYTES);
  const actual = ENCODINGS_BY_MARK.get((first[0] << 8) | first[1]) ?? named;
  yield* actual === UTF8 ? source.from(0) : convert(source.from(0), name, actual);
}

export function isOtherThanUtf8(encoding = UTF8): boolean {
  return createDecoder(encoding).encoding !== UTF8;
}

/** @throws DataError that names the first line which is not UTF-8. */
export function checkUtf8(bytes: Uint8Array, name: string, firstLine: number, newline: number): void {
  if (isUtf8(bytes)) return;
  for (let start = 0, line = firstLine; ; line++) {
    const end = bytes.indexOf(newline, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) throw encodingFault(`${name}:${line}`, UTF8);
    start = end + 1;
  }
}

/** The whole of a file as one string. */
export async function decodeWhole(chunks: Chunks, name: string, encoding?: string): Promise<string> {
  const whole = new ByteBuffer();
  for await (const chunk of toUtf8(chunks, name, encoding)) whole.append(chunk);
  checkUtf8(whole.content, name, 1, NEWLINE);
  return whole.text();
}

async function* convert(chunks: Chunks, name: string, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = createDecoder(encoding);
  const converted = new ByteBuffer();
  let line = 1;
  const convertNext = (chunk?: Uint8Array): Uint8Array => {
    converted.length = 0;
    try {
      converted.write(decoder.decode(chunk, chunk === undefined));
    } catch {
      throw encodingFault(`${name}:${line + linesBeforeFault(chunk, encoding)}`, encoding);
    }
    line += countOf(converted, NEWLINE, 0, converted.length);
    return converted.content;
  };
  for await (const chunk of chunks) yield convertNext(chunk);
  yield convertNext();
}

function createDecoder(encoding: string): StrictDecoder {
  try {
    return new StrictDecoder(encoding, { keepsByteOrderMark: true });
  } catch {
    throw new UsageError(`--encoding ${encoding} is unknown; try utf-8, windows-1252 or utf-16le`);
  }
}

function linesBeforeFault(chunk: Uint8Array | undefined, encoding: string): number {
  // The chunk may start in the middle of a character, which is no fault.
  const text = new TextDecoder(encoding).decode(chunk).replace(/^\ufffd{1,3}/, '');
  return text.slice(0, Math.max(0, text.indexOf('\ufffd'))).split('\n').length - 1;
}

function encodingFault(place: string, encoding: string): ChoiceError {
  const advice = "name its encoding with --encoding (Excel's plain CSV is windows-1252)";
  return new ChoiceError(`${place}: this is not ${encoding.toUpperCase()} text`, 'encoding', advice);
}
