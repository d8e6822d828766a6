/** What the threads of `createPool` run. */
import type { Part, Place, Result } from '../model/result.js';
import { loadWorkerModel, serveTasks } from './tasks.js';
import { type PackedTexts, unpackTexts } from './text-batches.js';

const model = await loadWorkerModel();

const tasks = {
  classify: (texts: PackedTexts): Float64Array => model.predictor.predictMany(unpackTexts(texts)),
  classifySentences: (texts: PackedTexts): Part[][] => unpackTexts(texts).map((text) => model.classifySentences(text)),
  opinions: (texts: PackedTexts): Part[][] => unpackTexts(texts).map((text) => model.opinions(text)),
  classifyTarget: (targets: (Place & { text: string })[]): Result[] =>
    targets.map(({ text, start, end }) => model.classifyTarget(text, start, end)),
};

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
