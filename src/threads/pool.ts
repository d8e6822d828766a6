import { describeType, UsageError } from '../base/errors.js';
import { VERDICT_LENGTH } from '../base/labels.js';
import { load } from '../model/load.js';
import { Model } from '../model/model.js';
import { type Result, toResult } from '../model/result.js';
import type { ModelSource } from '../model/source.js';
import { checkTexts } from '../text/limits.js';
import { mapInOrder } from './in-order.js';
import { gatherTexts, packTexts, sliceTexts, type TextSource } from './text-batches.js';
import { Threads } from './threads.js';
import type { WorkerTasks } from './worker.js';

export type { TextSource };

export interface PoolOptions {
  /** A loaded model, or whatever `load` takes. */
  model?: Model | ModelSource;
  /** How many threads; by default, one for each core. */
  workers?: number;
}

export interface RunOptions {
  /** Aborting rejects the call with the signal's reason. The pool stays usable. */
  signal?: AbortSignal;
}

/** Stands in a stream's results for a message that is too long. */
export interface Refusal {
  error: RangeError;
  label?: undefined;
  score?: undefined;
  probabilities?: undefined;
}

/** Worker threads that share a model. Their results are exactly those of the model, in the order of the texts. */
export interface Pool {
  readonly workers: number;
  classifyMany(texts: Iterable<string>, options?: RunOptions): Promise<Result[]>;
  /**
   * Takes an iterable, an async iterable, a Node stream or a web stream: of strings, or of UTF-8 bytes with a message
   * on each line. It reads only a bounded way ahead, and answers a lone message at once.
   */
  classifyStream(texts: TextSource, options?: RunOptions): AsyncGenerator<Result | Refusal>;
  /** Stops the workers, once the calls of `classifyMany` that have begun are done. An open stream fails. */
  close(): Promise<void>;
}

/** Starts worker threads, each with its own copy of the model. Idle workers do not keep the process alive. */
export async function createPool(options: PoolOptions = {}): Promise<Pool> {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`the options must be an object, such as { model, workers }, not ${describeType(options)}`);
  }
  const model = options.model instanceof Model ? options.model : await load(options.model);
  const threads = await Threads.start<WorkerTasks>({ entry: 'pool-worker.js', workers: options.workers, model });
  const calls = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;
  const keepOpen = async <Output>(call: () => Promise<Output>): Promise<Output> => {
    if (closing) throw new UsageError('the pool is closed');
    const done = call();
    calls.add(done);
    return done.finally(() => calls.delete(done));
  };
  return {
    workers: threads.workers,
    classifyMany: (texts, { signal } = {}) => keepOpen(() => classifyMany(threads, texts, signal)),
    classifyStream: (texts, { signal } = {}) => classifyStream(threads, texts, signal),
    close: () => (closing ??= Promise.allSettled(calls).then(() => threads.close())),
  };
}

async function classifyMany(
  threads: Threads<WorkerTasks>,
  texts: Iterable<string>,
  signal?: AbortSignal,
): Promise<Result[]> {
  const list = checkTexts(texts);
  const classify = (batch: readonly string[]): Promise<Float64Array> => threads.run('classify', packTexts(batch));
  const results: Result[] = [];
  for await (const probabilities of mapInOrder(sliceTexts(list, threads.window), classify, threads.window, signal)) {
    for (let at = 0; at < probabilities.length; at += VERDICT_LENGTH) results.push(toResult(probabilities, at));
  }
  return results;
}

async function* classifyStream(
  threads: Threads<WorkerTasks>,
  texts: TextSource,
  signal?: AbortSignal,
): AsyncGenerator<Result | Refusal> {
  const classify = async (batch: (string | RangeError)[]): Promise<[typeof batch, Float64Array]> => {
    const valid = batch.filter((text) => typeof text === 'string');
    return [batch, await threads.run('classify', packTexts(valid))];
  };
  for await (const [batch, probabilities] of mapInOrder(gatherTexts(texts), classify, threads.window, signal)) {
    let row = 0;
    for (const text of batch) {
      signal?.throwIfAborted();
      yield typeof text === 'string' ? toResult(probabilities, VERDICT_LENGTH * row++) : { error: text };
    }
  }
}
