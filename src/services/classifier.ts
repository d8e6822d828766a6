import type { Model } from '../model/model.js';
import type { Result } from '../model/result.js';
import type { Pool } from '../threads/pool.js';
import { charactersIn } from '../threads/text-batches.js';

/** The longest that the main thread is kept from its heartbeats. */
const LONGEST_PAUSE_MS = 250;

export type Classifier = (texts: string[]) => Promise<Result[]>;

/** `classifyMany` for a process that must show that it is alive. Long work goes to a thread, which starts at need. */
export function classifierFor(model: Model): Classifier {
  const mostCharacters = charactersIn(model, LONGEST_PAUSE_MS);
  let pool: Promise<Pool> | undefined;
  return async (texts) => {
    if (texts.reduce((sum, text) => sum + text.length, 0) <= mostCharacters) return model.classifyMany(texts);
    pool ??= import('../threads/pool.js').then(({ createPool }) => createPool({ model, workers: 1 }));
    return (await pool).classifyMany(texts);
  };
}
