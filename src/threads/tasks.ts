/** The worker's side of `Threads`. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { load } from '../model/load.js';
import type { Model } from '../model/model.js';

/** What a worker can do, by name. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface Request {
  /** None asks only whether the worker has started. */
  name?: string;
  input?: unknown;
}

/** A task's error travels as a value. That keeps its class, and leaves a rejection to mean that the worker died. */
export type Reply = { output: unknown } | { fault: { name: string; message: string } };

export interface WorkerData<Settings = unknown> {
  model?: Uint8Array;
  settings?: Settings;
}

/** The `model` that `Threads.start` was given. */
export function loadWorkerModel(): Promise<Model> {
  return load((workerData as WorkerData).model);
}

/** The `settings` that `Threads.start` was given. */
export function workerSettings<Settings>(): Settings {
  return (workerData as WorkerData<Settings>).settings as Settings;
}

/**
 * Makes a worker file's default export. Outputs are copied and not moved: once a thread has given a buffer away, V8
 * checks each of its typed-array accesses, which slows the model by a twelfth.
 */
export function serveTasks(tasks: Tasks): (request: Request) => Promise<Reply> {
  return async ({ name, input }) => {
    // Piscina starts all waiting tasks in one turn, and would send no reply before the last of them was done.
    await nextTurn();
    try {
      return { output: name === undefined ? undefined : await tasks[name](input as never) };
    } catch (error) {
      const { name, message } = error as Error;
      return { fault: { name, message } };
    }
  };
}
