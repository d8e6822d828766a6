import type { Model } from '../model/model.js';
import { type BlockTask, createAnnotator, type Work, type WrittenBlock, workOn } from './block-work.js';
import type { CliTasks } from './worker.js';

/** Works on blocks and yields the results in order. */
export interface Runner {
  run(tasks: AsyncIterable<BlockTask>): AsyncIterable<WrittenBlock>;
  close(): Promise<void>;
}

/** One worker is the main thread itself. */
export async function startRunner(work: Work, model: Model | undefined, workers = 1): Promise<Runner> {
  if (workers > 1) {
    const { Threads } = await import('../stream/threads.js');
    const threads = await Threads.start<CliTasks>({ entry: 'cli-worker.js', workers, model, settings: work });
    return { run: (tasks) => threads.map('block', tasks), close: () => threads.close() };
  }
  const annotator = await createAnnotator(work, async () => model as Model);
  return {
    async *run(tasks) {
      for await (const task of tasks) yield workOn(task, annotator);
    },
    close: async () => {},
  };
}
