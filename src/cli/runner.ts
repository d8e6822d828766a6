import type { Model } from '../model/model.js';
import type { Block } from '../records/layout.js';
import { gather, mapInOrder } from '../stream/in-order.js';
import { type BlockJob, createAnnotator, type Work, type WrittenBlock, workOn } from './block-work.js';
import type { CliTasks } from './worker.js';

/** About how many characters a worker gets at a time: enough to dwarf the cost of handing them over. */
const TASK_LENGTH = 2 ** 18;

/** Works on blocks and yields the results in order. */
export interface Runner {
  run(blocks: AsyncIterable<Block>, job: BlockJob): AsyncIterable<WrittenBlock>;
  close(): Promise<void>;
}

/** One worker is the main thread itself. */
export async function startRunner(work: Work, model: Model | undefined, workers = 1): Promise<Runner> {
  if (workers > 1) return startThreads(work, model, workers);
  const annotator = await createAnnotator(work, async () => model as Model);
  return {
    async *run(blocks, job) {
      for await (const block of blocks) yield workOn(block, job, annotator);
    },
    close: async () => {},
  };
}

async function startThreads(work: Work, model: Model | undefined, workers: number): Promise<Runner> {
  const { Threads } = await import('../stream/threads.js');
  const threads = await Threads.start<CliTasks>({ entry: 'cli-worker.js', workers, model, settings: work });
  return {
    async *run(all, job) {
      const batches = gather(all, TASK_LENGTH, ({ text }) => text.length);
      const send = (blocks: Block[]): Promise<WrittenBlock[]> => threads.run('blocks', () => ({ blocks, job }));
      for await (const written of mapInOrder(batches, send, threads.window)) yield* written;
    },
    close: () => threads.close(),
  };
}
