import { DataError } from '../base/errors.js';
import { Blocks } from './blocks.js';
import { CARRIAGE_RETURN, LAST_ASCII, NEWLINE } from './bytes/ascii.js';
import { type Chunks, Lookahead } from './bytes/chunks.js';
import { checkUtf8, toUtf8 } from './bytes/decode.js';
import { type Layout, MAX_RECORD_BYTES } from './layout/layout.js';
import { type Head, type ReadOptions, type Sniffed, sniff } from './layout/sniff.js';

/** How much of a file decides its layout. */
const HEAD_BYTES = 2 ** 16;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const QUOTED_CELL = /(?<=^|[,;|\t\r\n])"[^"]*"(?=$|[,;|\t\r\n])/g;
const UNMARKED_UTF16 = /^\0?(?:[^\0]\0){2}/;

export interface Records {
  layout: Layout;
  blocks: Blocks;
  /** How many lines of titles above the header were passed over. */
  titleLines: number;
  /** Whether the file starts with a byte order mark, as Excel's do. */
  isMarked: boolean;
}

/** Reads as much as it takes to learn the layout; the rest is read only as `blocks` is consumed. */
export async function openRecords(chunks: Chunks, options: ReadOptions): Promise<Records> {
  const source = new Lookahead(toUtf8(chunks, options.name, options.encoding));
  const { layout, body, titleLines } = await sniffSource(source, options);
  const start = markLength(source.head.content);
  const blocks = new Blocks(source.from(start + body.position), layout, body.line);
  return { layout, blocks, titleLines, isMarked: start > 0 };
}

async function sniffSource(source: Lookahead, options: ReadOptions): Promise<Sniffed> {
  for (let length = HEAD_BYTES; ; ) {
    await source.gather(length, source.head.length + 1);
    const head = headOf(source, length, options.name);
    try {
      return sniff(head, options);
    } catch (error) {
      if (head.isWhole || length >= MAX_RECORD_BYTES || !(error instanceof DataError)) throw error;
      if (source.head.length >= length) length *= 2;
    }
  }
}

function markLength(bytes: Uint8Array): number {
  return BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte) ? BYTE_ORDER_MARK.length : 0;
}

/** The first `length` bytes, cut where no character is. Text in another encoding is refused before it is judged. */
function headOf({ head, hasEnded }: Lookahead, length: number, name: string): Head {
  const isWhole = hasEnded && head.length <= length;
  const start = markLength(head.content);
  const end = isWhole ? head.length : head.content.subarray(0, length).findLastIndex((byte) => byte <= LAST_ASCII) + 1;
  const bytes = head.content.subarray(start, end);
  const text = head.text(start, end);
  if (UNMARKED_UTF16.test(text)) {
    throw new DataError(`${name}: this looks like UTF-16; give --encoding utf-16${text[0] === '\0' ? 'be' : 'le'}`);
  }
  const newline = newlineOf(text);
  checkUtf8(bytes, name, 1, newline);
  return { bytes, text, newline, isWhole };
}

/** The commoner line end, outside quoted cells. */
function newlineOf(text: string): number {
  if (!text.includes('\r')) return NEWLINE;
  const unquoted = text.replaceAll('""', '').replace(QUOTED_CELL, '_');
  return unquoted.split(/\r(?!\n)/).length > unquoted.split('\n').length ? CARRIAGE_RETURN : NEWLINE;
}
