import type { AnnotatedBlock } from '../annotate/annotate.js';
import type { Block } from '../records/layout/layout.js';
import { loadWorkerModel, serveTasks, workerSettings } from '../threads/tasks.js';
import { type BlockJob, type BlockWorker, blockWorker, copyInto, createAnnotator, type Work } from './block-work.js';

interface Task {
  block: Block;
  /** Shared memory for the output. */
  room: Uint8Array;
  job: BlockJob;
  /** The same for all blocks of a file. */
  jobNumber: number;
}

const annotator = await createAnnotator(workerSettings<Work>(), loadWorkerModel);
let current: { jobNumber: number; workOn: BlockWorker } | undefined;

const tasks = {
  annotate({ block, room, job, jobNumber }: Task): AnnotatedBlock {
    if (current?.jobNumber !== jobNumber) current = { jobNumber, workOn: blockWorker(job, annotator) };
    const written = current.workOn(block);
    return { ...written, bytes: copyInto(room, written.bytes) };
  },
};

export type CliTasks = typeof tasks;
export default serveTasks(tasks);
