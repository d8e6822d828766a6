/** The one pool of worker threads: for `createPool`, the command line, the server and a grid search. */
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { DataError, UsageError } from '../base/errors.js';
import { MOST_WORKERS } from '../base/workers.js';
import type { Model } from '../model/model.js';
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
  /** For long tasks, none of which should wait behind another while a worker falls free. */
  oneTaskEach?: boolean;
  /** For `loadWorkerModel`. */
  model?: Model;
  /** For `workerSettings`. */
  settings?: unknown;
}

/** One for each core, but no more than `most`. */
export function workersUpTo(most: number): number {
  return Math.min(availableParallelism(), most);
}

/** Worker threads that run the tasks `T`. A worker that dies is replaced, and its tasks are run again. */
export class Threads<T extends Tasks> {
  readonly workers: number;
  /** How many tasks a caller should have in flight. */
  readonly window: number;
  private isClosed = false;

  private constructor(private readonly piscina: Piscina) {
    this.workers = piscina.maxThreads;
    this.window = WINDOW_PER_WORKER * this.workers;
    // An idle worker's death needs no answer: it is replaced.
    piscina.on('error', () => {});
    // Piscina stops replacing workers once one has died while starting. Failing what waits lets `send` ask again.
    piscina.on('workerDestroy', () =>
      setImmediate(() => !this.isClosed && piscina.threads.length === 0 && piscina.destroy()),
    );
  }

  /** Resolves once the workers have loaded. Idle workers do not keep the process alive. */
  static async start<T extends Tasks>(options: ThreadOptions): Promise<Threads<T>> {
    const { entry, workers = workersUpTo(MOST_WORKERS), oneTaskEach, model, settings } = options;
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
        concurrentTasksPerWorker: oneTaskEach ? 1 : TASKS_PER_WORKER,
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

  /**
   * Runs a task on a copy of `input`. A typed array is copied with all of its buffer, unless that is shared.
   * An abort ends the task at once, at the price of its thread, which is replaced.
   */
  async run<Name extends keyof T & string>(
    name: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    const reply = await this.send({ name, input }, signal);
    if ('fault' in reply) throw new (ERROR_CLASSES[reply.fault.name] ?? Error)(reply.fault.message);
    return reply.output as Awaited<ReturnType<T[Name]>>;
  }

  /** Stops the workers at once. Their tasks fail. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.piscina.destroy();
  }

  private async send(request: Request, signal?: AbortSignal): Promise<Reply> {
    for (let attempt = 1; !this.isClosed; attempt++) {
      try {
        return await this.piscina.run(request, { signal });
      } catch (cause) {
        signal?.throwIfAborted();
        if (attempt < MOST_ATTEMPTS) continue;
        throw new Error(`${attempt} workers in turn died on one batch: ${(cause as Error).message}`, { cause });
      }
    }
    throw new UsageError('the pool is closed');
  }
}
