import type { AnnotatedBlock } from '../annotate/annotate.js';
import type { Model } from '../model/model.js';
import type { Block } from '../records/layout/layout.js';
import { type BlockJob, blockWorker, createAnnotator, type Work } from './block-work.js';

/** Works on blocks and yields the results in order. */
export interface Runner {
  run(blocks: AsyncIterable<Block>, job: BlockJob): AsyncIterable<AnnotatedBlock>;
  close(): Promise<void>;
}

/** The main thread is the first of the workers. */
export async function startRunner(work: Work, model: Model | undefined, workers = 1): Promise<Runner> {
  const annotator = await createAnnotator(work, async () => model as Model);
  if (workers > 1) {
    const { SharedRunner } = await import('./shared-runner.js');
    return new SharedRunner(annotator, { workers: workers - 1, model, settings: work });
  }
  return {
    async *run(blocks, job) {
      const workOn = blockWorker(job, annotator);
      for await (const block of blocks) yield workOn(block);
    },
    close: async () => {},
  };
}
