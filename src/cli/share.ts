/** Shares a file's blocks between the main thread and the others of `--workers`. */
import type { AnnotatedBlock, BlockAnnotator, Job } from '../annotate/annotate.js';
import type { Model } from '../model/model.js';
import type { Block } from '../records/bytes/cutter.js';
import { mapInOrder } from '../threads/in-order.js';
import { TASKS_PER_WORKER, Threads } from '../threads/threads.js';
import type { AnnotatorName } from './annotators.js';
import type { CliTasks } from './worker.js';

/** How many blocks the main thread may get ahead, as it does while the other threads start. */
const LEAD = 48;

export class Workers {
  private readonly threads: Promise<Threads<CliTasks>>;
  private readonly capacity: number;
  private handedOver = 0;
  private jobCount = 0;

  constructor(workers: number, { annotator, model }: { annotator: AnnotatorName; model?: Model }) {
    this.capacity = TASKS_PER_WORKER * workers;
    this.threads = Threads.start<CliTasks>({ entry: 'cli-worker.js', workers, model, settings: annotator });
    // The first block reports a failure to start.
    this.threads.catch(() => {});
  }

  /** Hands each block to another thread if one has room for it, and otherwise annotates it `here`. */
  share(blocks: AsyncIterable<Block>, job: Job, here: BlockAnnotator): AsyncGenerator<AnnotatedBlock> {
    const jobNumber = this.jobCount++;
    const annotate = async (block: Block): Promise<AnnotatedBlock> => {
      if (this.handedOver === this.capacity) return copyOf(here.annotate(block));
      const task = { block: copyOf(block), job, jobNumber };
      this.handedOver++;
      return (await this.threads).run('annotate', task).finally(() => this.handedOver--);
    };
    return mapInOrder(blocks, annotate, LEAD + 2 * this.capacity);
  }

  async close(): Promise<void> {
    await (await this.threads).close();
  }
}

function copyOf<T extends { bytes: Uint8Array }>(block: T): T {
  return { ...block, bytes: block.bytes.slice() };
}
