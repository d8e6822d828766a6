/** Ways to look at the start of a file that can be read only once. */
import { ByteBuffer } from './byte-buffer.js';

/** A file's bytes as they arrive. A chunk need last only until the next is asked for. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A live feed that falls silent for this long is judged by what it has sent. */
const PATIENCE_MS = 200;

/** Reads `first`, which has at least `count` bytes unless there are fewer in all. `all` starts with it. */
export async function peek(
  chunks: Chunks,
  count: number,
): Promise<{ first: Uint8Array; all: AsyncIterable<Uint8Array> }> {
  const rest = (async function* (): AsyncGenerator<Uint8Array> {
    yield* chunks;
  })();
  const first = new ByteBuffer();
  while (first.length < count) {
    const { done, value } = await rest.next();
    if (done) break;
    first.append(value);
  }
  const all = (async function* (): AsyncGenerator<Uint8Array> {
    yield first.content;
    yield* rest;
  })();
  return { first: first.content, all };
}

/** Bytes whose start can be looked at before it is read. */
export class Lookahead {
  readonly head = new ByteBuffer();
  hasEnded = false;
  private next?: Promise<IteratorResult<Uint8Array>>;

  constructor(private readonly chunks: AsyncGenerator<Uint8Array>) {}

  /** Lengthens `head` to `length`, or until the source ends or, having sent something more, falls silent. */
  async gather(length: number): Promise<void> {
    const before = this.head.length;
    while (this.head.length < length && !this.hasEnded) {
      this.next ??= this.chunks.next();
      const result = await (this.head.length > before ? unlessSilent(this.next) : this.next);
      if (!result) return;
      this.next = undefined;
      if (result.done) this.hasEnded = true;
      else this.head.append(result.value);
    }
  }

  async *from(position: number): AsyncGenerator<Uint8Array> {
    yield this.head.content.subarray(position);
    const awaited = await this.next;
    if (awaited && !awaited.done) yield awaited.value;
    yield* this.chunks;
  }
}

function unlessSilent<T>(promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
