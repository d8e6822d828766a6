const NEWLINE = 0x0a;

/** Stands for a line that was over the limit, and was dropped as it came. */
export const TOO_LONG = Symbol('too long');

/** Whole lines, joined by their line feeds, with none after the last. */
export type LineBlock = Buffer | typeof TOO_LONG;

/** Cuts a stream of bytes at line ends, so that no character is split, and holds at most `longest` bytes meanwhile. */
export class LineSplitter {
  private held: Buffer[] = [];
  private heldLength = 0;

  constructor(private readonly longest: number) {}

  /** The lines that `chunk` completes. */
  push(chunk: Uint8Array): LineBlock[] {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const blocks: LineBlock[] = [];
    // In a piece no longer than the limit, only the first line can be over it.
    for (let start = 0; start < bytes.length; start += this.longest) {
      const piece = bytes.subarray(start, start + this.longest);
      const first = piece.indexOf(NEWLINE);
      const last = piece.lastIndexOf(NEWLINE);
      if (first >= 0 && this.heldLength + first > this.longest) {
        blocks.push(TOO_LONG);
        this.take();
        if (last > first) blocks.push(Buffer.from(piece.subarray(first + 1, last)));
      } else if (first >= 0) {
        blocks.push(Buffer.concat([...this.take(), piece.subarray(0, last)]));
      }
      this.hold(piece.subarray(last + 1));
    }
    return blocks;
  }

  /** The last line, if no line feed ended it. */
  end(): LineBlock[] {
    return this.heldLength > 0 ? this.push(Uint8Array.of(NEWLINE)) : [];
  }

  private hold(bytes: Buffer): void {
    this.heldLength += bytes.length;
    if (this.heldLength > this.longest) this.held = [];
    else if (bytes.length > 0) this.held.push(Buffer.from(bytes));
  }

  private take(): Buffer[] {
    const { held } = this;
    [this.held, this.heldLength] = [[], 0];
    return held;
  }
}

export function linesOf(block: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  let start = 0;
  for (let end = block.indexOf(NEWLINE); end >= 0; end = block.indexOf(NEWLINE, start)) {
    lines.push(block.subarray(start, end));
    start = end + 1;
  }
  lines.push(block.subarray(start));
  return lines;
}

export function countLines(block: LineBlock): number {
  if (block === TOO_LONG) return 1;
  let count = 1;
  for (let end = block.indexOf(NEWLINE); end >= 0; end = block.indexOf(NEWLINE, end + 1)) count++;
  return count;
}
