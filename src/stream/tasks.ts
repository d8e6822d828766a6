/** The worker's side of `Threads`. */
import { workerData } from 'node:worker_threads';
import { move, transferableSymbol, valueSymbol } from 'piscina';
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

/** The buffers that `value`, or its own fields, have to themselves. These are moved between threads and not copied. */
export function ownBuffers(value: unknown): ArrayBuffer[] {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const views = (isRecord ? Object.values(value) : [value]).filter((field) => ArrayBuffer.isView(field));
  const whole = views.filter((view) => view.byteLength > 0 && view.byteLength === view.buffer.byteLength);
  return [...new Set(whole.map((view) => view.buffer))].filter((buffer) => buffer instanceof ArrayBuffer);
}

/** Makes a worker file's default export. A typed array that a task returns is moved away, so it must be a new one. */
export function serveTasks(tasks: Tasks): (request: Request) => Promise<unknown> {
  return async ({ name, input }) => {
    try {
      const output = name === undefined ? undefined : await tasks[name](input as never);
      return moving({ output }, ownBuffers(output));
    } catch (error) {
      const { name, message } = error as Error;
      return { fault: { name, message } };
    }
  };
}

function moving(reply: Reply, buffers: ArrayBuffer[]): unknown {
  return move({ [transferableSymbol]: buffers, [valueSymbol]: reply } as never);
}
