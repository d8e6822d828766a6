import { Readable } from 'node:stream';
import { describeType } from '../base/errors.js';
import { checkText, describeOverlong, MAX_TEXT_LENGTH } from '../text/limits.js';
import { gather, type Source } from './in-order.js';
import { type LineBlock, LineSplitter, TOO_LONG } from './lines.js';

/** Messages one by one, or the bytes of a text with a message on each line. */
export type TextSource = Source<string> | Source<Uint8Array>;

/** A batch's size in characters: about 2,000 tweets, which take a worker far longer than the hand-over does. */
const BATCH_WEIGHT = 256 * 1024;
/** What a text costs beyond its characters. */
const TEXT_WEIGHT = 32;
/** A small array is still shared out, but not into batches lighter than this. */
const LIGHTEST_BATCH = 8 * 1024;
/** No line of more bytes than this is a text within the limit. */
const LONGEST_LINE = 3 * MAX_TEXT_LENGTH + 1;

function weigh(item: unknown): number {
  return TEXT_WEIGHT + (typeof item === 'string' || item instanceof Uint8Array ? item.length : 0);
}

/** Cuts an array into batches: at least `parts` of them, unless it is small. */
export function* sliceTexts(texts: readonly string[], parts: number): Generator<readonly string[]> {
  const firstTexts = texts.slice(0, BATCH_WEIGHT / TEXT_WEIGHT);
  const share = firstTexts.reduce((sum, text) => sum + weigh(text), 0) / parts;
  const capacity =
    firstTexts.length < texts.length ? BATCH_WEIGHT : Math.min(Math.max(share, LIGHTEST_BATCH), BATCH_WEIGHT);
  for (let start = 0, end = 0; start < texts.length; start = end) {
    for (let weight = 0; weight < capacity && end < texts.length; end++) weight += TEXT_WEIGHT + texts[end].length;
    yield texts.slice(start, end);
  }
}

/** Batches a stream's messages as they come. One that is too long is replaced by its error. */
export async function* gatherTexts(source: TextSource): AsyncGenerator<(string | RangeError)[]> {
  if (typeof source !== 'object' || source === null || !(Symbol.asyncIterator in source || Symbol.iterator in source)) {
    throw new TypeError(`the texts must be an iterable or a stream, not ${describeType(source)}`);
  }
  // The chunks of a file that is read with an encoding are strings, but no messages.
  let isBytes = source instanceof Readable && !source.readableObjectMode;
  const splitter = new LineSplitter(LONGEST_LINE);
  const checker = new StreamChecker();
  for await (const items of gather<string | Uint8Array>(source, BATCH_WEIGHT, weigh)) {
    isBytes ||= checker.count === 0 && items[0] instanceof Uint8Array;
    if (!isBytes) yield* checker.checkItems(items);
    else for (const item of items) yield* checker.checkLines(splitter.push(Buffer.from(item)));
  }
  yield* checker.checkLines(splitter.end());
}

/** Counts a stream's messages, so that an error can name its place. */
class StreamChecker {
  count = 0;

  /** A value that is no string is the program's fault and not the data's: it ends the stream, after those before it. */
  *checkItems(items: unknown[]): Generator<(string | RangeError)[]> {
    const wrong = items.findIndex((item) => typeof item !== 'string');
    const texts = (wrong < 0 ? items : items.slice(0, wrong)) as string[];
    yield texts.map((text, index) =>
      text.length <= MAX_TEXT_LENGTH
        ? text
        : new RangeError(describeOverlong(text, `the text at index ${this.count + index}`)),
    );
    this.count += texts.length;
    if (wrong >= 0) checkText(items[wrong], this.count);
  }

  *checkLines(blocks: LineBlock[]): Generator<(string | RangeError)[]> {
    for (const block of blocks) {
      if (block === TOO_LONG) yield [new RangeError(`the text at index ${this.count++} is over the limit of 1 MiB`)];
      else yield* this.checkItems(block.toString().replace(/\r$/, '').split(/\r?\n/));
    }
  }
}
