/** `sentiwasm/accurate`: importing it is what puts the `accurate` model into a bundle. */
import { describeType, UsageError } from './base/errors.js';
import { load as loadAny } from './model/load.js';
import type { Model } from './model/model.js';
import type { ModelSource } from './model/source.js';
import { readAccurate } from './platform/accurate.js';

export interface LoadOptions {
  /** Called at the start, and as each of the equal pieces of `'accurate'` arrives. No other source reports progress. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/**
 * Loads the `accurate` model, or whatever else the `load` of `sentiwasm` takes.
 * @throws DataError if the model cannot be fetched, or is damaged.
 */
export async function load(source: ModelSource = 'accurate', { onProgress }: LoadOptions = {}): Promise<Model> {
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new UsageError(`onProgress must be a function, not ${describeType(onProgress)}`);
  }
  return loadAny(source === 'accurate' ? await readAccurate(onProgress) : source);
}
