import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { DataError, UsageError } from '../base/errors.js';
import { MOST_WORKERS } from '../base/workers.js';
import type { Model } from '../model/model.js';
import { mapInOrder } from './in-order.js';
import type { Reply, Request, Tasks, WorkerData } from './tasks.js';

/** A task that has outlived this many workers is taken to be what kills them. */
const MOST_ATTEMPTS = 4;
/** One task runs while the next waits in the worker, so a worker never waits for the main thread. */
export const TASKS_PER_WORKER = 2;
/** Lets the other workers go on while the oldest task is slow. */
const WINDOW_PER_WORKER = 4;

const ERROR_CLASSES: Record<string, new (message: string) => Error> = { DataError, UsageError, TypeError, RangeError };

export interface ThreadOptions {
  /** A built file in `dist/node/`, whose default export comes from `serveTasks`. */
  entry: string;
  /** By default, one for each core. */
  workers?: number;
  /** For `loadWorkerModel`. */
  model?: Model;
  /** For `workerSettings`. */
  settings?: unknown;
}

type Input<T extends Tasks, Name extends keyof T> = Parameters<T[Name]>[0];
type Output<T extends Tasks, Name extends keyof T> = Awaited<ReturnType<T[Name]>>;

/** Worker threads that run the tasks `T`. A worker that dies is replaced, and its tasks are run again. */
export class Threads<T extends Tasks> {
  private readonly running = new Set<Promise<unknown>>();
  private closing?: Promise<void>;
  private stopped = false;

  private constructor(private readonly piscina: Piscina) {
    // An idle worker's death needs no answer: it is replaced.
    piscina.on('error', () => {});
    // Piscina stops replacing workers once one has died while starting. Failing what waits lets `send` ask again.
    piscina.on('workerDestroy', () =>
      setImmediate(() => !this.stopped && piscina.threads.length === 0 && piscina.destroy()),
    );
  }

  /** Resolves once the workers have loaded. Idle workers do not keep the process alive. */
  static async start<T extends Tasks>(options: ThreadOptions): Promise<Threads<T>> {
    const { entry, workers = availableParallelism(), model, settings } = options;
    if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
      throw new UsageError(`the number of workers must be a whole number from 1 to ${MOST_WORKERS}, not ${workers}`);
    }
    const threads = new Threads<T>(
      new Piscina({
        // This code runs two folders below the package's root, both as source and as built.
        filename: new URL(`../../dist/node/${entry}`, import.meta.url).href,
        workerData: { model: model?.toBytes(), settings } satisfies WorkerData,
        minThreads: workers,
        maxThreads: workers,
        concurrentTasksPerWorker: TASKS_PER_WORKER,
        stricterFIFO: true,
        recordTiming: false,
        // The parent's flags, such as --input-type, can stop a worker from starting.
        execArgv: [],
      }),
    );
    try {
      await Promise.all(Array.from({ length: workers }, () => threads.piscina.run({} satisfies Request)));
    } catch (error) {
      await threads.close();
      throw error;
    }
    return threads;
  }

  get workers(): number {
    return this.piscina.maxThreads;
  }

  /** How many tasks a caller should have in flight. */
  get window(): number {
    return WINDOW_PER_WORKER * this.workers;
  }

  /** Runs one task. The typed arrays in the input are moved to the worker, so `makeInput` is called for each attempt. */
  run<Name extends keyof T & string>(name: Name, makeInput: () => Input<T, Name>): Promise<Output<T, Name>> {
    return this.keepOpen(() => this.attempt(name, makeInput));
  }

  /** Runs a job of any number of calls of `attempt`. Closing waits for it. */
  async keepOpen<Result>(job: () => Promise<Result>): Promise<Result> {
    if (this.closing) throw new UsageError('the pool is closed');
    const done = job();
    this.running.add(done);
    return done.finally(() => this.running.delete(done));
  }

  /** `run`, for use inside `keepOpen`. */
  async attempt<Name extends keyof T & string>(name: Name, makeInput: () => Input<T, Name>): Promise<Output<T, Name>> {
    const reply = await this.send(name, makeInput);
    if ('fault' in reply) throw new (ERROR_CLASSES[reply.fault.name] ?? Error)(reply.fault.message);
    return reply.output as Output<T, Name>;
  }

  /** Runs a task on a copy of each input, a bounded number at a time, and yields the outputs in order. */
  map<Name extends keyof T & string>(
    name: Name,
    inputs: Iterable<Input<T, Name>> | AsyncIterable<Input<T, Name>>,
    signal?: AbortSignal,
  ): AsyncGenerator<Output<T, Name>> {
    return mapInOrder(inputs, (input) => this.run(name, () => structuredClone(input)), this.window, signal);
  }

  /** Lets the running tasks finish, then stops the workers. */
  close(): Promise<void> {
    this.closing ??= Promise.allSettled(this.running).then(() => {
      this.stopped = true;
      return this.piscina.destroy();
    });
    return this.closing;
  }

  private async send(name: string, makeInput: () => unknown): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const input = makeInput();
      try {
        return await this.piscina.run({ name, input } satisfies Request, { transferList: ownBuffers(input) as never });
      } catch (cause) {
        if (this.stopped) throw new UsageError('the pool is closed');
        if (attempt < MOST_ATTEMPTS) continue;
        throw new Error(`${attempt} workers in turn died on one batch: ${(cause as Error).message}`, { cause });
      }
    }
  }
}

/** The buffers that `value`, or its own fields, have to themselves. These are moved between threads and not copied. */
function ownBuffers(value: unknown): ArrayBuffer[] {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const views = (isRecord ? Object.values(value) : [value]).filter((field) => ArrayBuffer.isView(field));
  const whole = views.filter((view) => view.byteLength > 0 && view.byteLength === view.buffer.byteLength);
  return [...new Set(whole.map((view) => view.buffer))].filter((buffer) => buffer instanceof ArrayBuffer);
}
