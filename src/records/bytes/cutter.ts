import { NEWLINE } from './ascii.js';
import { ByteBuffer } from './byte-buffer.js';
import { countOf } from './search.js';

/** About the size of a block. The copies of a larger one would push the model out of the processor's cache. */
export const BLOCK_BYTES = 2 ** 18;

/** A stretch of a stream that holds whole records only, with their line ends, and can be read without the rest. */
export interface Block {
  /** They last only until the next block is asked for. */
  bytes: Uint8Array;
  /** The number of its first line, from 1. */
  line: number;
  /** The stream ends here, inside a record or a list of them. */
  isCutShort?: boolean;
  /** It is empty, and stands for one line that was too long to keep. */
  isOversize?: boolean;
}

/** Cuts bytes, as they arrive, into blocks of whole records. It never holds much more than the `longest` record. */
export class Cutter {
  /** It may be changed between blocks. */
  blockBytes = BLOCK_BYTES;
  private readonly pending = new ByteBuffer();
  private isInOversizeLine = false;

  constructor(
    private readonly longest: number,
    private readonly newline = NEWLINE,
    /** The line on which the next block starts. */
    public line = 1,
    /** The length of the whole records at the start of `pending`. Without it, a record is a line. */
    private readonly wholeLength?: (pending: ByteBuffer) => number,
  ) {}

  *push(chunk: Uint8Array): Generator<Block> {
    const { pending, longest, newline } = this;
    let at = 0;
    while (at < chunk.length) {
      if (this.isInOversizeLine) {
        at = chunk.indexOf(newline, at) + 1;
        if (at === 0) return;
        this.isInOversizeLine = false;
      }
      // A record is judged at its first byte past the limit, however the bytes arrive.
      const room = Math.min(Math.max(this.blockBytes, pending.length), longest + 1 - pending.length);
      const piece = chunk.subarray(at, at + room);
      at += piece.length;
      pending.append(piece);
      yield* this.takeWhole(piece);
    }
  }

  /** What is left, which may be nothing. */
  end(): Block {
    return { bytes: this.pending.content, line: this.line };
  }

  private *takeWhole(piece: Uint8Array): Generator<Block> {
    const { pending, newline, wholeLength } = this;
    const lineEnd = piece.lastIndexOf(newline);
    if (wholeLength) yield* this.take(wholeLength(pending));
    else if (lineEnd >= 0) yield* this.take(pending.length - piece.length + lineEnd + 1);
    if (pending.length <= this.longest) return;
    const firstLength = pending.content.indexOf(newline) + 1;
    if (firstLength > 0) {
      // A quote was never closed: its line goes alone, and reading takes up after it.
      yield* this.take(firstLength);
      return yield* this.takeWhole(piece);
    }
    this.isInOversizeLine = true;
    pending.length = 0;
    yield { bytes: pending.content, line: this.line++, isOversize: true };
  }

  private *take(length: number): Generator<Block> {
    if (length === 0) return;
    const { pending, line } = this;
    this.line += countOf(pending, this.newline, 0, length);
    yield { bytes: pending.bytes.subarray(0, length), line };
    pending.drop(length);
  }
}
