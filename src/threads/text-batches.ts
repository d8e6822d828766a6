/** Takes a caller's texts to batches for the pool's workers. */
import { Readable } from 'node:stream';
import { describeType } from '../base/errors.js';
import { costOf, TWEET_LENGTH } from '../base/shipped.js';
import type { Model } from '../model/model.js';
import { type Block, Cutter } from '../records/bytes/cutter.js';
import { checkText, describeOverlong, MAX_TEXT_LENGTH } from '../text/limits.js';
import { gather, type Source } from './in-order.js';

/** Messages one by one, or the bytes of a text with a message on each line. */
export type TextSource = Source<string> | Source<Uint8Array>;

/** Texts as one string, which reaches another thread far sooner than an array does. */
export interface PackedTexts {
  joined: string;
  lengths: Int32Array;
}

/** A batch is within both: at most about 2,000 tweets, which take a worker far longer than the hand-over does. */
const BATCH_WEIGHT = 256 * 1024;
const BATCH_MS = 100;
/** What a text costs beyond its characters. */
const TEXT_WEIGHT = 32;
/** A small array is still shared out, but not into batches lighter than this. */
const LIGHTEST_BATCH = 8 * 1024;
/** No line of more bytes than this is a text within the limit. */
const LONGEST_LINE = 3 * MAX_TEXT_LENGTH + 1;
const TOO_LONG = Symbol('too long');

/** How much text the model reads in that time, by the cost that its recipe declares. */
export function charactersIn(model: Model, milliseconds: number): number {
  return Math.ceil((1000 * milliseconds * TWEET_LENGTH) / costOf(model.info.recipe));
}

/** The weight of a full batch, in characters. */
export function capacityFor(model: Model): number {
  return Math.min(charactersIn(model, BATCH_MS), BATCH_WEIGHT);
}

export function packTexts(texts: readonly string[]): PackedTexts {
  return { joined: texts.join(''), lengths: new Int32Array(texts.map((text) => text.length)) };
}

export function unpackTexts({ joined, lengths }: PackedTexts): string[] {
  let end = 0;
  return Array.from(lengths, (length) => {
    end += length;
    return joined.slice(end - length, end);
  });
}

function weigh(item: unknown): number {
  return TEXT_WEIGHT + (typeof item === 'string' || item instanceof Uint8Array ? item.length : 0);
}

/** Cuts texts into ranges: at least `parts` of them, unless they are few. */
export function* rangesOf(texts: readonly string[], capacity: number, parts: number): Generator<[number, number]> {
  const share = texts.reduce((sum, text) => sum + weigh(text), 0) / parts;
  const most = Math.min(Math.max(share, LIGHTEST_BATCH), capacity);
  for (let start = 0, end = 0; start < texts.length; start = end) {
    for (let weight = 0; weight < most && end < texts.length; end++) weight += weigh(texts[end]);
    yield [start, end];
  }
}

/** Batches a stream's messages as they come. One that is too long is replaced by its error. */
export async function* gatherTexts(source: TextSource, capacity: number): AsyncGenerator<(string | RangeError)[]> {
  let count = 0;
  const check = (item: unknown): string | RangeError => {
    const index = count++;
    if (item === TOO_LONG) return new RangeError(`the text at index ${index} is over the limit of 1 MiB`);
    const text = item as string;
    return text.length > MAX_TEXT_LENGTH ? new RangeError(describeOverlong(text, `the text at index ${index}`)) : text;
  };
  for await (const items of gatherItems(source, capacity)) {
    // A value that is no string is the program's fault and not the data's: it ends the stream, after those before it.
    const wrong = items.findIndex((item) => typeof item !== 'string' && item !== TOO_LONG);
    yield (wrong < 0 ? items : items.slice(0, wrong)).map(check);
    if (wrong >= 0) checkText(items[wrong], count);
  }
}

/** The source's values, or the lines of its bytes. */
async function* gatherItems(source: TextSource, capacity: number): AsyncGenerator<unknown[]> {
  if (typeof source !== 'object' || source === null || !(Symbol.asyncIterator in source || Symbol.iterator in source)) {
    throw new TypeError(`the texts must be an iterable or a stream, not ${describeType(source)}`);
  }
  // The chunks of a file that is read with an encoding are strings, but no messages.
  let isBytes = source instanceof Readable && !source.readableObjectMode ? true : undefined;
  const cutter = new Cutter(LONGEST_LINE);
  cutter.blockBytes = capacity;
  for await (const items of gather<string | Uint8Array>(source, capacity, weigh)) {
    isBytes ??= items[0] instanceof Uint8Array;
    if (!isBytes) yield items;
    else for (const item of items) for (const block of cutter.push(Buffer.from(item))) yield linesIn(block);
  }
  if (isBytes) yield linesIn(cutter.end());
}

function linesIn({ bytes, isOversize }: Block): unknown[] {
  if (isOversize) return [TOO_LONG];
  const text = Buffer.from(bytes).toString();
  return text === '' ? [] : text.replace(/\r?\n?$/, '').split(/\r?\n/);
}
