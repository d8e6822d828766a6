import { DataError } from '../base/errors.js';
import { wholeRecordsLength } from './cells.js';
import { wholeValuesLength } from './json-spans.js';
import { type Block, type Dialect, describeFault, type Layout, MAX_RECORD_LENGTH } from './layout.js';
import { countOf } from './lines.js';

export const OVERSIZE = 'the record is longer than the limit of 8 MiB';

/** The end of a record longer than this is looked for only each time it has doubled, which keeps the time linear. */
const LONG_RECORD = 2 ** 20;

/** The length of the whole records at the start of `text`. */
export function wholeLength(text: string, dialect: Dialect): number {
  if (dialect.format === 'json') return wholeValuesLength(text);
  const length = text.lastIndexOf(dialect.newline) + 1;
  return dialect.quoting === 'none' ? length : wholeRecordsLength(text.slice(0, length), dialect);
}

/** Cuts text, as it arrives, into blocks of whole records. It never holds much more than the longest record. */
export async function* cutBlocks(
  pieces: AsyncIterable<string>,
  layout: Layout,
  firstLine: number,
): AsyncGenerator<Block> {
  const { newline } = layout;
  let line = firstLine;
  let pending = '';
  let isInOversizeLine = false;
  let nextLook = 0;
  const take = (length: number): Block => {
    const block = { text: pending.slice(0, length), line };
    pending = pending.slice(length);
    line += countOf(block.text, newline);
    return block;
  };

  for await (const piece of pieces) {
    if (isInOversizeLine && !piece.includes(newline)) continue;
    pending += isInOversizeLine ? piece.slice(piece.indexOf(newline) + 1) : piece;
    isInOversizeLine = false;
    if (pending.length <= nextLook) continue;
    for (;;) {
      const length = wholeLength(pending, layout);
      if (length > 0) yield take(length);
      if (pending.length <= MAX_RECORD_LENGTH) break;
      if (layout.format === 'json') throw new DataError(describeFault(layout.name, { line, message: OVERSIZE }));
      isInOversizeLine = !pending.includes(newline);
      if (isInOversizeLine) pending = '';
      // Otherwise a quote was never closed: its line goes alone, and reading takes up after it.
      yield isInOversizeLine ? { text: '', line: line++, isOversize: true } : take(pending.indexOf(newline) + 1);
    }
    nextLook = pending.length > LONG_RECORD ? Math.min(2 * pending.length, MAX_RECORD_LENGTH) : 0;
  }
  yield { ...take(pending.length), isLast: true };
}
