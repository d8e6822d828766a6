import { loadWorkerModel, serveTasks, workerSettings } from '../stream/tasks.js';
import { type BlockTask, createAnnotator, type Work, type WrittenBlock, workOn } from './block-work.js';

const annotator = await createAnnotator(workerSettings<Work>(), loadWorkerModel);
const tasks = { block: (task: BlockTask): WrittenBlock => workOn(task, annotator) };

export type CliTasks = typeof tasks;
export default serveTasks(tasks);
