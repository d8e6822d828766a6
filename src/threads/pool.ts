import { describeType, UsageError } from '../base/errors.js';
import { VERDICT_LENGTH } from '../base/labels.js';
import { load } from '../model/load.js';
import { Model } from '../model/model.js';
import { checkPlace } from '../model/parts/places.js';
import { type Part, type Place, type Result, toResult } from '../model/result.js';
import type { ModelSource } from '../model/source.js';
import { checkText, checkTexts } from '../text/limits.js';
import { mapInOrder } from './in-order.js';
import { capacityFor, gatherTexts, packTexts, rangesOf, type TextSource } from './text-batches.js';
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
  english?: undefined;
}

/** The thing at `text.slice(start, end)`. */
export interface TargetInText extends Place {
  text: string;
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
  /** This and the next two take one text, as the model's do, or many. */
  classifySentences(text: string, options?: RunOptions): Promise<Part[]>;
  classifySentences(texts: Iterable<string>, options?: RunOptions): Promise<Part[][]>;
  opinions(text: string, options?: RunOptions): Promise<Part[]>;
  opinions(texts: Iterable<string>, options?: RunOptions): Promise<Part[][]>;
  classifyTarget(text: string, start: number, end: number, options?: RunOptions): Promise<Result>;
  classifyTarget(targets: Iterable<TargetInText>, options?: RunOptions): Promise<Result[]>;
  /** Stops the workers, once the calls that have begun are done. An open stream fails. */
  close(): Promise<void>;
}

/** Starts worker threads, each with its own copy of the model. Idle workers do not keep the process alive. */
export async function createPool(options: PoolOptions = {}): Promise<Pool> {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`the options must be an object, such as { model, workers }, not ${describeType(options)}`);
  }
  const model = options.model instanceof Model ? options.model : await load(options.model);
  const threads = await Threads.start<WorkerTasks>({ entry: 'pool-worker.js', workers: options.workers, model });
  return new ModelPool(threads, capacityFor(model));
}

/** The methods are bound, so a caller may take them off the pool. */
class ModelPool implements Pool {
  readonly workers: number;
  private readonly calls = new Set<Promise<unknown>>();
  private closing?: Promise<void>;

  constructor(
    private readonly threads: Threads<WorkerTasks>,
    private readonly capacity: number,
  ) {
    this.workers = threads.workers;
  }

  readonly classifyMany = async (texts: Iterable<string>, options?: RunOptions): Promise<Result[]> => {
    const list = checkTexts(texts);
    return this.inBatches(list, (start, end) => this.classify(list.slice(start, end)), options);
  };

  readonly classifyStream = (texts: TextSource, options?: RunOptions): AsyncGenerator<Result | Refusal> =>
    this.stream(texts, options?.signal);

  readonly classifySentences = this.findParts.bind(this, 'classifySentences') as Pool['classifySentences'];
  readonly opinions = this.findParts.bind(this, 'opinions') as Pool['opinions'];

  readonly classifyTarget = (async (first: string | Iterable<TargetInText>, ...rest: unknown[]): Promise<unknown> => {
    if (typeof first !== 'string') return this.classifyTargets(first, rest[0] as RunOptions);
    const [start, end, options] = rest as [number, number, RunOptions?];
    return (await this.classifyTargets([{ text: first, start, end }], options))[0];
  }) as Pool['classifyTarget'];

  readonly close = (): Promise<void> =>
    (this.closing ??= Promise.allSettled(this.calls).then(() => this.threads.close()));

  private async classify(texts: readonly string[]): Promise<Result[]> {
    const verdicts = await this.threads.run('classify', packTexts(texts));
    return texts.map((_, row) => toResult(verdicts, VERDICT_LENGTH * row));
  }

  private async *stream(texts: TextSource, signal?: AbortSignal): AsyncGenerator<Result | Refusal> {
    const classify = async (batch: (string | RangeError)[]): Promise<(Result | Refusal)[]> => {
      const results = await this.classify(batch.filter((text) => typeof text === 'string'));
      let next = 0;
      return batch.map((text) => (typeof text === 'string' ? results[next++] : { error: text }));
    };
    for await (const results of mapInOrder(gatherTexts(texts, this.capacity), classify, this.threads.window, signal)) {
      for (const result of results) {
        signal?.throwIfAborted();
        yield result;
      }
    }
  }

  private async findParts(
    task: 'classifySentences' | 'opinions',
    texts: Iterable<string>,
    options?: RunOptions,
  ): Promise<unknown> {
    const list = checkTexts(typeof texts === 'string' ? [texts] : texts);
    const parts = await this.inBatches(
      list,
      (start, end) => this.threads.run(task, packTexts(list.slice(start, end))),
      options,
    );
    return typeof texts === 'string' ? parts[0] : parts;
  }

  private classifyTargets(targets: Iterable<TargetInText>, options?: RunOptions): Promise<Result[]> {
    if (typeof targets?.[Symbol.iterator] !== 'function') {
      throw new TypeError(`the targets must be an array of { text, start, end }, not ${describeType(targets)}`);
    }
    const list = Array.from(targets, (target, index) => {
      const { text, start, end } = target ?? {};
      checkText(text, index);
      checkPlace(text, start, end, 'target');
      return { text, start, end };
    });
    const texts = list.map(({ text }) => text);
    return this.inBatches(texts, (start, end) => this.threads.run('classifyTarget', list.slice(start, end)), options);
  }

  /** Shares the texts out as ranges, and joins the outputs in order. Closing waits for it. */
  private inBatches<Output>(
    texts: readonly string[],
    work: (start: number, end: number) => Promise<Output[]>,
    { signal }: RunOptions = {},
  ): Promise<Output[]> {
    if (this.closing) throw new UsageError('the pool is closed');
    const { window } = this.threads;
    const join = async (): Promise<Output[]> => {
      const all: Output[] = [];
      for await (const outputs of mapInOrder(
        rangesOf(texts, this.capacity, window),
        (range) => work(...range),
        window,
        signal,
      )) {
        all.push(...outputs);
      }
      return all;
    };
    const call: Promise<Output[]> = join().finally(() => this.calls.delete(call));
    this.calls.add(call);
    return call;
  }
}
