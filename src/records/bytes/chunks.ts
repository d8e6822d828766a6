import { ByteBuffer } from './byte-buffer.js';

/** A file's bytes as they arrive. A chunk need last only until the next is asked for. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A live feed that falls silent for this long is judged by what it has sent. */
const PATIENCE_MS = 200;

/** Bytes that can be read only once, but whose start can be looked at first. */
export class Lookahead {
  readonly head = new ByteBuffer();
  hasEnded = false;
  private readonly chunks: AsyncGenerator<Uint8Array>;
  private next?: Promise<IteratorResult<Uint8Array>>;

  constructor(chunks: Chunks) {
    this.chunks = (async function* (): AsyncGenerator<Uint8Array> {
      yield* chunks;
    })();
  }

  /** Lengthens `head` to `length`, or until the source ends or, having sent `least` bytes in all, falls silent. */
  async gather(length: number, least = length): Promise<Uint8Array> {
    while (this.head.length < length && !this.hasEnded) {
      this.next ??= this.chunks.next();
      const result = await (this.head.length >= least ? unlessSilent(this.next) : this.next);
      if (!result) break;
      this.next = undefined;
      if (result.done) this.hasEnded = true;
      else this.head.append(result.value);
    }
    return this.head.content;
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
