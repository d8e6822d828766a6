import { DataError } from '../base/errors.js';
import { cutBlocks } from './blocks.js';
import { decodeText, PIECE_BYTES } from './decode.js';
import { type Block, type Layout, MAX_RECORD_LENGTH } from './layout.js';
import { type ReadOptions, type Sniffed, sniff } from './sniff.js';

/** How much of a file decides its layout. */
const HEAD_LENGTH = 2 ** 16;
/** A live feed that falls silent for this long is judged by what it has sent. */
const PATIENCE_MS = 200;
const BYTE_ORDER_MARK = '\ufeff';
const UNMARKED_UTF16 = /^\0?(?:[^\0]\0){2}/;

export interface Records {
  layout: Layout;
  blocks: AsyncIterable<Block>;
  /** How many lines of titles above the header were passed over. */
  titleLines: number;
  /** Whether the file starts with a byte order mark, as Excel's do. */
  isMarked: boolean;
}

/** Reads as much as it takes to learn the layout; the rest is read only as `blocks` is consumed. */
export async function openRecords(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ReadOptions,
): Promise<Records> {
  const source = new Lookahead(decodeText(chunks, options.name, options.encoding));
  const { layout, body, titleLines } = await sniffSource(source, options);
  const isMarked = source.head.startsWith(BYTE_ORDER_MARK);
  const blocks = cutBlocks(source.from(Number(isMarked) + body.position), layout, body.line);
  return { layout, blocks, titleLines, isMarked };
}

async function sniffSource(source: Lookahead, options: ReadOptions): Promise<Sniffed> {
  for (let length = HEAD_LENGTH; ; ) {
    await source.gather(length);
    const text = source.head.slice(source.head.startsWith(BYTE_ORDER_MARK) ? 1 : 0, length);
    if (UNMARKED_UTF16.test(text)) {
      throw new DataError(
        `${options.name}: this looks like UTF-16; give --encoding utf-16${text[0] === '\0' ? 'be' : 'le'}`,
      );
    }
    const isWhole = source.hasEnded && source.head.length <= length;
    try {
      return sniff({ text, isWhole }, options);
    } catch (error) {
      if (isWhole || length >= MAX_RECORD_LENGTH || !(error instanceof DataError)) throw error;
      if (source.head.length >= length) length *= 2;
    }
  }
}

/** Text whose start can be looked at before it is read. */
class Lookahead {
  head = '';
  hasEnded = false;
  private next?: Promise<IteratorResult<string>>;

  constructor(private readonly pieces: AsyncGenerator<string>) {}

  /** Lengthens `head` to `length`, or until the source ends or, having sent something more, falls silent. */
  async gather(length: number): Promise<void> {
    const before = this.head.length;
    while (this.head.length < length && !this.hasEnded) {
      this.next ??= this.pieces.next();
      const result = await (this.head.length > before ? unlessSilent(this.next) : this.next);
      if (!result) return;
      this.next = undefined;
      if (result.done) this.hasEnded = true;
      else this.head += result.value;
    }
  }

  async *from(position: number): AsyncGenerator<string> {
    for (let at = position; at < this.head.length; at += PIECE_BYTES) yield this.head.slice(at, at + PIECE_BYTES);
    const awaited = await this.next;
    if (awaited && !awaited.done) yield awaited.value;
    yield* this.pieces;
  }
}

function unlessSilent<T>(promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
