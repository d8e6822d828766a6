import { DataError } from '../base/errors.js';
import { ByteBuffer } from './bytes/byte-buffer.js';
import type { Chunks } from './bytes/chunks.js';
import { checkUtf8 } from './bytes/decode.js';
import { countOf } from './bytes/search.js';
import { Quotes } from './csv/quotes.js';
import { wholeValuesLength } from './json/spans.js';
import { type Block, type Dialect, describeFault, type Layout, MAX_RECORD_BYTES } from './layout/layout.js';

export const OVERSIZE = 'the record is longer than the limit of 8 MiB';

/** About the size of a block. The copies of a larger one would push the model out of the processor's cache. */
export const BLOCK_BYTES = 2 ** 18;
/** The end of a record longer than this is looked for only each time it has doubled, which keeps the time linear. */
const LONG_RECORD = 2 ** 20;

/** The length of the whole records at the start of `source`. */
export function wholeLength(source: ByteBuffer, dialect: Dialect): number {
  if (dialect.format === 'json') return wholeValuesLength(source);
  const length = source.content.lastIndexOf(dialect.newline) + 1;
  return dialect.quoting === 'none' ? length : new Quotes(source, length, dialect).wholeRecordsLength();
}

/** Cuts UTF-8, as it arrives, into blocks of whole records. It never holds much more than the longest record. */
export async function* cutBlocks(chunks: Chunks, layout: Layout, firstLine: number): AsyncGenerator<Block> {
  const cutter = new Cutter(layout, firstLine);
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + cutter.room);
      at += piece.length;
      yield* cutter.add(piece);
    }
  }
  yield* cutter.end();
}

class Cutter {
  private readonly pending = new ByteBuffer();
  private isInOversizeLine = false;
  private nextLook = 0;

  constructor(
    private readonly layout: Layout,
    private line: number,
  ) {}

  /** How much to add next. A record is judged at its first byte past the limit, however the file arrives. */
  get room(): number {
    return Math.min(BLOCK_BYTES, MAX_RECORD_BYTES + 1 - this.pending.length);
  }

  *add(piece: Uint8Array): Generator<Block> {
    const { pending, layout } = this;
    const start = this.isInOversizeLine ? piece.indexOf(layout.newline) + 1 : 0;
    this.isInOversizeLine &&= start === 0;
    if (!this.isInOversizeLine) pending.append(piece.subarray(start));
    if (pending.length <= this.nextLook) return;
    for (;;) {
      const length = wholeLength(pending, layout);
      if (length > 0) yield* this.take(length);
      if (pending.length <= MAX_RECORD_BYTES) break;
      yield* this.takeOversize();
    }
    this.nextLook = pending.length > LONG_RECORD ? Math.min(2 * pending.length, MAX_RECORD_BYTES) : 0;
  }

  end(): Generator<Block> {
    return this.take(this.pending.length, true);
  }

  private *take(length: number, isLast = false): Generator<Block> {
    const { pending, layout, line } = this;
    const bytes = pending.bytes.subarray(0, length);
    checkUtf8(bytes, layout.name, line, layout.newline);
    this.line += countOf(pending, layout.newline, 0, length);
    yield { bytes, line, isLast };
    pending.drop(length);
  }

  private *takeOversize(): Generator<Block> {
    const { pending, layout, line } = this;
    if (layout.format === 'json') throw new DataError(describeFault(layout.name, { line, message: OVERSIZE }));
    const length = pending.content.indexOf(layout.newline) + 1;
    // A quote was never closed: its line goes alone, and reading takes up after it.
    if (length > 0) return yield* this.take(length);
    this.isInOversizeLine = true;
    pending.length = 0;
    yield { bytes: pending.content, line: this.line++, isOversize: true };
  }
}
