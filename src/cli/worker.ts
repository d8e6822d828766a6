import type { Block } from '../records/layout.js';
import { loadWorkerModel, serveTasks, workerSettings } from '../stream/tasks.js';
import { type BlockJob, createAnnotator, type Work, type WrittenBlock, workOn } from './block-work.js';

const annotator = await createAnnotator(workerSettings<Work>(), loadWorkerModel);
const tasks = {
  blocks: ({ blocks, job }: { blocks: Block[]; job: BlockJob }): WrittenBlock[] =>
    blocks.map((block) => workOn(block, job, annotator)),
};

export type CliTasks = typeof tasks;
export default serveTasks(tasks);
