import { DataError, UsageError } from '../base/errors.js';
import { countOf } from './lines.js';

/**
 * The most bytes that are decoded at once, and so about the size of a block. The strings of a larger block are large
 * objects to V8, which maps fresh pages for each.
 */
export const PIECE_BYTES = 2 ** 15;
const MARK_BYTES = 2;
const ENCODINGS_BY_MARK = new Map([
  [0xefbb, 'utf-8'],
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

/** Decodes a file strictly. A byte order mark overrides `encoding`, as in browsers, and is left in the text. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  name: string,
  encoding = 'utf-8',
): AsyncGenerator<string> {
  let decoder = createDecoder(encoding);
  let isFirst = true;
  let line = 1;
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw encodingFault(`${name}:${line + linesBeforeFault(chunk, decoder.encoding)}`, decoder.encoding);
    }
  };
  for await (const chunk of withFirstBytes(chunks, MARK_BYTES)) {
    if (isFirst) decoder = createDecoder(ENCODINGS_BY_MARK.get((chunk[0] << 8) | chunk[1]) ?? encoding);
    isFirst = false;
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = decode(chunk.subarray(at, at + PIECE_BYTES));
      line += countOf(text, '\n');
      yield text;
    }
  }
  yield decode();
}

/** The same bytes, with at least `count` of them in the first chunk unless there are fewer in all. */
export async function* withFirstBytes(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  count: number,
): AsyncGenerator<Uint8Array> {
  let first: Uint8Array | undefined = new Uint8Array();
  for await (const chunk of chunks) {
    const joined: Uint8Array = first?.length ? Uint8Array.from([...first, ...chunk]) : chunk;
    first = first && joined.length < count ? joined : undefined;
    if (!first) yield joined;
  }
  if (first) yield first;
}

function createDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new UsageError(`--encoding ${encoding} is unknown; try utf-8, windows-1252 or utf-16le`);
  }
}

function linesBeforeFault(chunk: Uint8Array | undefined, encoding: string): number {
  // The chunk may start in the middle of a character, which is no fault.
  const text = new TextDecoder(encoding).decode(chunk).replace(/^\ufffd{1,3}/, '');
  return countOf(text.slice(0, Math.max(0, text.indexOf('\ufffd'))), '\n');
}

function encodingFault(place: string, encoding: string): DataError {
  return new DataError(
    `${place}: this is not ${encoding.toUpperCase()} text; name its encoding with --encoding ` +
      "(Excel's plain CSV is windows-1252), or save a workbook as CSV",
  );
}
