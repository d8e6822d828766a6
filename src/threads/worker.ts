/** What the threads of `createPool` run. */

import { loadWorkerModel, serveTasks } from './tasks.js';
import { type PackedTexts, unpackTexts } from './text-batches.js';

const model = await loadWorkerModel();

const tasks = {
  classify: (texts: PackedTexts): Float64Array => model.predictor.predictMany(unpackTexts(texts)),
};

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
