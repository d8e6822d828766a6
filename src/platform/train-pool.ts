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
  // Threads would inherit the parent's flags, and some, such as --input-type, are not valid for a file.
  const pool = new Piscina<Task, Result>({ filename, minThreads: threads, maxThreads: threads, execArgv: [] });
  // A thread that fails with no task is reported only by this event, which would end the process if nothing listened.
  const failure = new Promise<never>((_, reject) => pool.on('error', reject));
  failure.catch(() => {});
  return { run: (task) => Promise.race([pool.run(task), failure]), destroy: () => pool.destroy() };
}
