import { DataError } from '../base/errors.js';
import type { ByteBuffer } from './bytes/byte-buffer.js';
import type { Chunks } from './bytes/chunks.js';
import { BLOCK_BYTES, type Block, Cutter } from './bytes/cutter.js';
import { checkUtf8 } from './bytes/decode.js';
import { Quotes } from './csv/quotes.js';
import { Unwrapper } from './json/unwrap.js';
import { type Layout, MAX_RECORD_BYTES, OVERSIZE } from './layout/layout.js';

/** A block should take about this long, so that progress shows and threads share the work evenly with a slow model too. */
const BLOCK_MILLISECONDS = 100;
const LEAST_BLOCK_BYTES = 2 ** 13;

/** A file's records, as blocks of valid UTF-8. They can be gone through once. */
export class Blocks {
  private received = 0;
  private finished = 0;
  private readonly cutter: Cutter;
  private readonly unwrapper?: Unwrapper;

  constructor(
    private readonly chunks: Chunks,
    private readonly layout: Layout,
    firstLine: number,
  ) {
    this.unwrapper = layout.format === 'json' ? new Unwrapper(layout.list) : undefined;
    this.cutter = new Cutter(MAX_RECORD_BYTES, layout.newline, firstLine, (pending) => this.wholeLength(pending));
    this.cutter.blockBytes = LEAST_BLOCK_BYTES;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Block> {
    for await (const chunk of this.chunks) {
      this.received += chunk.length;
      for (const block of this.cutter.push(chunk)) yield this.checked(block);
    }
    const last = this.checked(this.cutter.end());
    yield { ...last, isCutShort: this.unwrapper && (this.unwrapper.isOpen || last.bytes.length > 0) };
  }

  /** Of the bytes that have come from the file, the share whose work is finished. */
  get shareFinished(): number {
    return this.finished / (this.received || 1);
  }

  /** Notes that a block's work is finished, and sizes the next ones by the time that it took. */
  finish({ bytesRead, milliseconds }: { bytesRead: number; milliseconds: number }): void {
    const fitting = Math.round((bytesRead * BLOCK_MILLISECONDS) / (milliseconds + 1));
    this.cutter.blockBytes = Math.min(Math.max(fitting, LEAST_BLOCK_BYTES), BLOCK_BYTES);
    this.finished += bytesRead;
  }

  private wholeLength(pending: ByteBuffer): number {
    const { layout, unwrapper } = this;
    if (!unwrapper) {
      const length = pending.content.lastIndexOf(layout.newline) + 1;
      return layout.quoting === 'none' ? length : new Quotes(pending, length, layout).wholeRecordsLength();
    }
    const length = unwrapper.wholeLength(pending);
    // Such JSON has no line end after which reading could take up again.
    if (length === 0 && pending.length > MAX_RECORD_BYTES)
      throw new DataError(`${layout.name}:${this.cutter.line}: ${OVERSIZE}`);
    return length;
  }

  private checked(block: Block): Block {
    checkUtf8(block.bytes, this.layout.name, block.line, this.layout.newline);
    return block;
  }
}
