export type Source<T> = Iterable<T> | AsyncIterable<T>;

/** Lets one side of a stream sleep until the other has news. */
class Bell {
  private wake?: () => void;

  readonly ring = (): void => this.wake?.();

  wait(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }
}

/**
 * Does `work` on up to `limit` items at a time and yields the results in order. Each comes as soon as it is ready, even
 * while the source is silent (Node's `Readable.map` is experimental). An error of the source comes after the results
 * of the items before it. After an abort or an early exit, the source is closed when it next yields.
 */
export async function* mapInOrder<In, Out>(
  source: Source<In>,
  work: (item: In) => Promise<Out>,
  limit: number | (() => number),
  signal?: AbortSignal,
): AsyncGenerator<Out> {
  signal?.throwIfAborted();
  const slots: Slot<Out>[] = [];
  const [news, room] = [new Bell(), new Bell()];
  let stopped = false;

  const feed = async (): Promise<void> => {
    for await (const item of source) {
      if (stopped) return;
      slots.push(slotFor(work(item), news));
      while (slots.length >= (typeof limit === 'number' ? limit : limit()) && !stopped) await room.wait();
      if (stopped) return;
    }
  };
  const feeding = slotFor(feed(), news);

  signal?.addEventListener('abort', news.ring);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const oldest: Slot<unknown> = slots[0] ?? feeding;
      if (!oldest.settled) await news.wait();
      else if (oldest === feeding) return await feeding.promise;
      else {
        yield await slots[0].promise;
        slots.shift();
        room.ring();
      }
    }
  } finally {
    signal?.removeEventListener('abort', news.ring);
    stopped = true;
    room.ring();
  }
}

/**
 * Groups items into batches of about `capacity` by `weigh`. A batch is never held back to fill it: it ends with what
 * the source has given by the next turn of the event loop.
 */
export async function* gather<T>(source: Source<T>, capacity: number, weigh: (item: T) => number): AsyncGenerator<T[]> {
  const [news, room] = [new Bell(), new Bell()];
  let batch: T[] = [];
  let weight = 0;
  let stopped = false;

  const feed = async (): Promise<void> => {
    for await (const item of source) {
      if (batch.push(item) === 1) setImmediate(news.ring);
      weight += weigh(item);
      if (weight >= capacity && !stopped) {
        news.ring();
        await room.wait();
      }
      if (stopped) return;
    }
  };
  const feeding = slotFor(feed(), news);

  try {
    while (batch.length > 0 || !feeding.settled) {
      if (weight < capacity && !feeding.settled) {
        if (batch.length > 0) setImmediate(news.ring);
        await news.wait();
      }
      const ready = batch;
      [batch, weight] = [[], 0];
      room.ring();
      if (ready.length > 0) yield ready;
    }
    await feeding.promise;
  } finally {
    stopped = true;
    room.ring();
  }
}

interface Slot<T> {
  promise: Promise<T>;
  settled: boolean;
}

function slotFor<T>(promise: Promise<T>, news: Bell): Slot<T> {
  const slot = { promise, settled: false };
  const settle = (): void => {
    slot.settled = true;
    news.ring();
  };
  promise.then(settle, settle);
  return slot;
}
