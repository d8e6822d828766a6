import { type AnnotatedBlock, BlockAnnotator, type Job } from '../annotate/annotate.js';
import type { Block } from '../records/bytes/cutter.js';
import { loadWorkerModel, serveTasks, workerSettings } from '../threads/tasks.js';
import { type AnnotatorName, createAnnotator } from './annotators.js';

const annotator = await createAnnotator(workerSettings<AnnotatorName>(), loadWorkerModel);
let current: { jobNumber: number; blocks: BlockAnnotator } | undefined;

const tasks = {
  /** `jobNumber` is the same for all blocks of a file. */
  annotate({ block, job, jobNumber }: { block: Block; job: Job; jobNumber: number }): AnnotatedBlock {
    if (current?.jobNumber !== jobNumber) current = { jobNumber, blocks: new BlockAnnotator(job, annotator) };
    const done = current.blocks.annotate(block);
    return { ...done, bytes: done.bytes.slice() };
  },
};

export type CliTasks = typeof tasks;
export default serveTasks(tasks);
