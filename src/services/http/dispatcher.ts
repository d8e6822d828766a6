import type { Model } from '../../model/model.js';
import { type Block, Cutter } from '../../records/bytes/cutter.js';
import { mapInOrder } from '../../threads/in-order.js';
import { Threads } from '../../threads/threads.js';
import { type Action, type Answer, Answerer, type Body } from './answers.js';
import type { WorkerTasks } from './worker.js';

/** A body up to this size is answered in less time than a worker would take to wake. */
const LARGEST_INLINE_BODY = 2048;
const LONGEST_LINE = 8 * 2 ** 20;

export interface DispatcherOptions {
  model: Model;
  /** The path of a tagger to use in place of the shipped one. */
  tagger?: string;
  workers?: number;
}

/** Decides where a request is answered. Anything large goes to a worker unparsed, so the main thread stays free. */
export class Dispatcher {
  private constructor(
    private readonly inline: Answerer,
    readonly threads: Threads<WorkerTasks>,
  ) {}

  static async start({ model, tagger, workers }: DispatcherOptions): Promise<Dispatcher> {
    const inline = new Answerer(model, tagger);
    // A wrong path should stop the server from starting, and not fail its first request.
    if (tagger) await inline.answerBody({ action: 'tag', bytes: new Uint8Array(), plain: true });
    return new Dispatcher(inline, await Threads.start({ entry: 'http-worker.js', workers, model, settings: tagger }));
  }

  answerBody(body: Body): Promise<Answer> {
    if (body.bytes.length <= LARGEST_INLINE_BODY) return this.inline.answerBody(body);
    return this.threads.run('answerBody', body);
  }

  /** Answers JSON Lines in order, as they come. */
  answerLines(action: Action, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Answer> {
    const answer = (block: Block): Promise<Answer> =>
      this.threads.run('answerLines', { ...block, bytes: block.bytes.slice(), action });
    return mapInOrder(blocksOf(chunks), answer, this.threads.window);
  }
}

async function* blocksOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Block> {
  const cutter = new Cutter(LONGEST_LINE);
  for await (const chunk of chunks) yield* cutter.push(chunk);
  yield cutter.end();
}
