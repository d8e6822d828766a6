/**
 * Decides where a request is answered, by the time that it may take. The shortest work stays on the main thread. The
 * rest goes to workers in pieces, so that requests take turns, and little is done for a client that has left.
 */
import { setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import { costOf, TWEET_LENGTH } from '../../base/shipped.js';
import { MOST_WORKERS } from '../../base/workers.js';
import type { Model } from '../../model/model.js';
import { NEWLINE } from '../../records/bytes/ascii.js';
import { type Block, Cutter } from '../../records/bytes/cutter.js';
import { mapInOrder, type Source } from '../../threads/in-order.js';
import { Threads, workersUpTo } from '../../threads/threads.js';
import { Turns } from '../../threads/turns.js';
import { ACTIONS, type ActionName } from './actions.js';
import { type Answer, Answerer, type Body, errorLine, type Job, type Pieces } from './answers.js';
import { BusyError, type Claim } from './budget.js';
import type { WorkerTasks } from './worker.js';

/** Work within both of these is done in about the time that a worker would take to wake. */
const INLINE_BYTES = 2048;
const INLINE_MS = 0.5;
/** A piece is within both of these, unless one text is longer. */
const PIECE_BYTES = 256 * 1024;
const PIECE_MS = 500;
/** Work within this, and within half a piece, never waits for longer work: one more thread is kept for it. */
const QUICK_BYTES = 32 * 1024;
/** Abandoned work that may take longer than this is worth the start of a new thread in place of its own. */
const STOPPED_MS = 1000;
/** Parsing a whole body takes many times its size, so few are parsed at once, however many threads there are. */
const SPLITS_AT_ONCE = 1;
const PIECES_PER_WORKER = 2;
const LONGEST_LINE = 8 * 2 ** 20;

/** What a stream counts as while its lines are short. */
export const STREAM_BYTES = 256 * 1024;

export interface DispatcherOptions {
  model: Model;
  /** The path of a tagger to use in place of the shipped one. */
  tagger?: string;
  workers?: number;
}

export class Dispatcher {
  private readonly anyTurns: Turns;
  private readonly longTurns: Turns;
  private readonly splitTurns = new Turns(SPLITS_AT_ONCE);

  private constructor(
    private readonly inline: Answerer,
    private readonly threads: Threads<WorkerTasks>,
    readonly workers: number,
    private readonly modelCost: number,
  ) {
    this.anyTurns = new Turns(threads.workers);
    this.longTurns = new Turns(workers);
  }

  static async start({ model, tagger, workers = workersUpTo(MOST_WORKERS) }: DispatcherOptions): Promise<Dispatcher> {
    const inline = new Answerer(model, tagger);
    // A wrong path should stop the server from starting, and not fail its first request.
    if (tagger) await inline.answerBody({ action: 'tag', bytes: new Uint8Array(), form: 'plain' });
    const count = Math.min(workers + 1, MOST_WORKERS);
    const options = { entry: 'http-worker.js', workers: count, oneTaskEach: true, model, settings: tagger };
    return new Dispatcher(inline, await Threads.start(options), count - 1, costOf(model.info.recipe));
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  isOnePiece({ action, bytes, form }: Body): boolean {
    return form === 'plain' || bytes.length <= this.pieceBytes(action);
  }

  /** Like every answer from here, it counts in the claim until the caller says that it is sent. */
  async answerBody(body: Body, claim: Claim): Promise<Answer> {
    if (body.bytes.length > INLINE_BYTES || this.millisecondsFor(body) > INLINE_MS) {
      return this.run('answerBody', body, claim, true);
    }
    const answer = await this.inline.answerBody(body);
    claim.hold(answer.json.length);
    return answer;
  }

  /** Answers a large body in order, and only as fast as the answers are asked for. It takes the bytes out of `body`. */
  async *answerPieces(body: Body, claim: Claim): AsyncGenerator<Answer> {
    const { action } = body;
    const { signal } = claim;
    const splitting = (): Promise<Pieces> =>
      this.anyTurns.take(signal, () => this.threads.run('split', { ...body, pieceBytes: this.pieceBytes(action) }));
    const { bytes, lengths, open, close } = await this.splitTurns.take(signal, () =>
      this.longTurns.take(signal, splitting),
    );
    claim.hold(bytes.length - body.bytes.length);
    body.bytes = new Uint8Array();
    function* pieces(): Generator<Body> {
      for (let index = 0, start = 0; index < lengths.length; start += lengths[index++]) {
        yield { action, bytes: bytes.slice(start, start + lengths[index]), form: 'piece' };
      }
    }
    let before = open;
    for await (const answer of this.runEach('answerBody', pieces(), claim)) {
      yield punctuation(before, claim);
      yield answer;
      before = ',';
    }
    yield punctuation(lengths.length > 0 ? close : open + close, claim);
  }

  /** Answers JSON Lines in order, as they come. If there is no room for a long line, the last answer says so. */
  async *answerLines(action: ActionName, lines: Readable, claim: Claim): AsyncGenerator<Answer> {
    const cutter = new Cutter(LONGEST_LINE);
    cutter.blockBytes = this.pieceBytes(action);
    const jobOf = (block: Block): Job & Block => ({ ...block, bytes: block.bytes.slice(), action });
    async function* blocks(): AsyncGenerator<Job & Block> {
      let [unfinished, room] = [0, STREAM_BYTES];
      for await (const chunk of lines.iterator({ destroyOnReturn: false })) {
        // The cutter keeps the room that it has once needed, and a block is a copy.
        const needed = 2 * Math.min(unfinished + chunk.length, LONGEST_LINE);
        if (needed > room) claim.receive(needed - room);
        room = Math.max(room, needed);
        const lineEnd = chunk.lastIndexOf(NEWLINE);
        unfinished = lineEnd < 0 ? unfinished + chunk.length : chunk.length - lineEnd - 1;
        for (const block of cutter.push(chunk)) yield jobOf(block);
      }
      yield jobOf(cutter.end());
    }
    let hasBegun = false;
    try {
      for await (const answer of this.runEach('answerLines', blocks(), claim)) {
        hasBegun = true;
        yield answer;
      }
    } catch (error) {
      if (!(hasBegun && error instanceof BusyError)) throw error;
      yield punctuation(
        errorLine(new BusyError('the server is too busy for so long a line: send again from here'), cutter.line),
        claim,
      );
    } finally {
      lines.resume();
    }
  }

  /** Keeps every worker busy, but goes one job at a time if memory is short or the texts are long. */
  private runEach(task: 'answerBody' | 'answerLines', jobs: Source<Job>, claim: Claim): AsyncGenerator<Answer> {
    let last: Job | undefined;
    const run = (job: Job): Promise<Answer> => {
      const isFirst = last === undefined;
      last = job;
      return this.run(task, job, claim, isFirst);
    };
    const isHeavy = (): boolean => claim.isCrowded || (last as Job).bytes.length > 2 * PIECE_BYTES;
    setMaxListeners(0, claim.signal);
    return mapInOrder(jobs, run, () => (isHeavy() ? 1 : PIECES_PER_WORKER * this.workers), claim.signal);
  }

  private run(task: 'answerBody' | 'answerLines', job: Job, claim: Claim, isFirst: boolean): Promise<Answer> {
    const { signal } = claim;
    const onAnyThread = (): Promise<Answer> =>
      this.anyTurns.take(signal, async () => {
        if (isFirst) claim.checkRoomToAnswer();
        const stop = this.millisecondsFor(job) > STOPPED_MS ? signal : undefined;
        const answer = await this.threads.run(task, job as Body & Block, stop);
        claim.hold(answer.json.length);
        return answer;
      });
    const isQuick = job.bytes.length <= Math.min(QUICK_BYTES, this.pieceBytes(job.action) / 2);
    return isQuick ? onAnyThread() : this.longTurns.take(signal, onAnyThread);
  }

  private millisecondsFor({ action, bytes: { length } }: Job): number {
    return (ACTIONS[action].cost(this.modelCost, length) * length) / TWEET_LENGTH / 1000;
  }

  private pieceBytes(action: ActionName): number {
    const tweets = (1000 * PIECE_MS) / ACTIONS[action].cost(this.modelCost, PIECE_BYTES);
    return Math.min(Math.ceil(tweets * TWEET_LENGTH), PIECE_BYTES);
  }
}

/** JSON that answers no message. */
function punctuation(json: string, claim: Claim): Answer {
  claim.hold(json.length);
  return { json, tally: {} };
}
