import type { AnnotatedBlock, Annotator } from '../annotate/annotate.js';
import { BLOCK_BYTES } from '../records/blocks.js';
import type { Block } from '../records/layout/layout.js';
import { mapInOrder } from '../threads/in-order.js';
import { TASKS_PER_WORKER, type ThreadOptions, Threads } from '../threads/threads.js';
import { type BlockJob, blockWorker, copyInto } from './block-work.js';
import type { Runner } from './runner.js';
import type { CliTasks } from './worker.js';

/** How many blocks the main thread may get ahead, as it does while the other threads start. */
const LEAD = 48;

/** Shared memory for a block and its output. It is reused, so handing a block over allocates nothing. */
class Tray {
  readonly input = new Uint8Array(new SharedArrayBuffer(2 * BLOCK_BYTES));
  readonly output = new Uint8Array(new SharedArrayBuffer(16 * BLOCK_BYTES));
}

/** Hands each block to another thread if one has room for it, and otherwise works on it in this one. */
export class SharedRunner implements Runner {
  private readonly threads: Promise<Threads<CliTasks>>;
  private readonly capacity: number;
  private readonly freeTrays: Tray[] = [];
  private handedOver = 0;
  private jobCount = 0;

  constructor(
    private readonly annotator: Annotator,
    options: Omit<ThreadOptions, 'entry'> & { workers: number },
  ) {
    this.capacity = TASKS_PER_WORKER * options.workers;
    this.threads = Threads.start<CliTasks>({ ...options, entry: 'cli-worker.js' });
    // The first block reports a failure to start.
    this.threads.catch(() => {});
  }

  async *run(blocks: AsyncIterable<Block>, job: BlockJob): AsyncGenerator<AnnotatedBlock> {
    const jobNumber = this.jobCount++;
    const workOn = blockWorker(job, this.annotator);
    const share = async (block: Block): Promise<[AnnotatedBlock, Tray]> => {
      const tray = this.freeTrays.pop() ?? new Tray();
      if (this.handedOver < this.capacity) return [await this.handOver(block, tray, job, jobNumber), tray];
      const written = workOn(block);
      return [{ ...written, bytes: copyInto(tray.output, written.bytes) }, tray];
    };
    for await (const [written, tray] of mapInOrder(blocks, share, LEAD + 2 * this.capacity)) {
      yield written;
      this.freeTrays.push(tray);
    }
  }

  async close(): Promise<void> {
    await (await this.threads).close();
  }

  private async handOver(block: Block, tray: Tray, job: BlockJob, jobNumber: number): Promise<AnnotatedBlock> {
    const task = { block: { ...block, bytes: copyInto(tray.input, block.bytes) }, room: tray.output, job, jobNumber };
    this.handedOver++;
    const written = await (await this.threads).run('annotate', task);
    this.handedOver--;
    return written;
  }
}
