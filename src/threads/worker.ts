/** What the threads of `createPool` run. */
import { type PackedTexts, unpackTexts } from './packed-texts.js';
import { loadWorkerModel, serveTasks } from './tasks.js';

const model = await loadWorkerModel();

const tasks = {
  classify: (texts: PackedTexts): Float64Array => model.predictor.predictMany(unpackTexts(texts)),
};

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
