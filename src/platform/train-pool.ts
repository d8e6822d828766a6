import { availableParallelism } from 'node:os';

/** Each thread may fill LIBSVM's cache of 600 MB. */
const MOST_DEFAULT_THREADS = 8;

export interface TrainPool<Task, Result> {
  run(task: Task): Promise<Result>;
  destroy(): Promise<void>;
}

/** Threads that run the default export of train/worker.ts, one task at a time each. */
export async function createTrainPool<Task, Result>(
  threads = Math.min(availableParallelism(), MOST_DEFAULT_THREADS),
): Promise<TrainPool<Task, Result>> {
  const { Piscina } = await import('piscina');
  // This code runs two folders below the package's root, both as source and as built.
  const filename = new URL('../../dist/node/train-worker.js', import.meta.url).href;
  return new Piscina<Task, Result>({ filename, minThreads: threads, maxThreads: threads });
}
