/** A reliable spout: it keeps each tuple until Storm acknowledges it, and emits it again if it fails or times out. */

import { converse, type Setup, SYNC } from './component.js';
import { frame } from './framing.js';
import { Meter, reportFrame } from './reports.js';

/** Each request for tuples is a round trip, so one is answered with about this many messages. */
const MESSAGES_PER_REQUEST = 32;
/** The bound on open tuples where the topology sets no `topology.max.spout.pending`. */
const MOST_PENDING = 10_000;

export interface SpoutMessage {
  id: unknown;
  text: unknown;
}

interface Pending {
  tuple: unknown[];
  count: number;
  emittedAt: number;
}

/** Emits `[id, text]`, or two lists if `batchSize` is over 1. Several tasks of one spout share the messages out. */
export function runSpout(messages: AsyncIterable<SpoutMessage[]>, batchSize: number): Promise<void> {
  return converse((setup) => {
    const spout = new Spout(setup, shareOf(setup, batchesOf(messages, batchSize)), batchSize > 1);
    return async (commands) => {
      let frames = '';
      for (const { command, id } of commands) frames += (await spout.obey(command, String(id))) + SYNC;
      return frames;
    };
  });
}

class Spout {
  private readonly pending = new Map<string, Pending>();
  private readonly failed = new Set<string>();
  private readonly meter = new Meter();
  private readonly mostPending: number;
  private emitted = 0;
  private state: 'reading' | 'read' | 'reported' = 'reading';

  constructor(
    private readonly setup: Setup,
    private readonly batches: AsyncIterator<SpoutMessage[]>,
    private readonly batched: boolean,
  ) {
    this.mostPending = Number(setup.conf['topology.max.spout.pending']) || MOST_PENDING;
  }

  async obey(command: unknown, id: string): Promise<string> {
    if (command === 'next') return this.replay() + (await this.emitNew()) + this.reportIfDone();
    const pending = this.pending.get(id);
    if (command === 'fail' && pending) this.failed.add(id);
    if (command === 'ack' && pending) {
      this.pending.delete(id);
      this.failed.delete(id);
      this.meter.acknowledge(pending.count, pending.emittedAt);
    }
    return '';
  }

  private replay(): string {
    const ids = [...this.failed];
    this.failed.clear();
    this.meter.replays += ids.length;
    return ids.map((id) => emitFrame(id, this.pending.get(id) as Pending)).join('');
  }

  private async emitNew(): Promise<string> {
    let frames = '';
    let count = 0;
    while (this.state === 'reading' && count < MESSAGES_PER_REQUEST && this.pending.size < this.mostPending) {
      const { done, value: batch } = await this.batches.next();
      if (done) {
        this.state = 'read';
        break;
      }
      const id = String(this.emitted++);
      const pending = { tuple: this.tupleOf(batch), count: batch.length, emittedAt: performance.now() };
      this.pending.set(id, pending);
      frames += emitFrame(id, pending);
      count += batch.length;
    }
    return frames;
  }

  private tupleOf(batch: SpoutMessage[]): unknown[] {
    return this.batched ? [batch.map(({ id }) => id), batch.map(({ text }) => text)] : [batch[0].id, batch[0].text];
  }

  private reportIfDone(): string {
    if (this.state !== 'read' || this.pending.size > 0) return '';
    this.state = 'reported';
    return reportFrame(this.setup, { ...this.meter.figures(), tasks: siblingsOf(this.setup).length });
  }
}

function emitFrame(id: string, { tuple }: Pending): string {
  return frame({ command: 'emit', id, tuple, need_task_ids: false });
}

async function* batchesOf(blocks: AsyncIterable<SpoutMessage[]>, size: number): AsyncGenerator<SpoutMessage[]> {
  let batch: SpoutMessage[] = [];
  for await (const block of blocks) {
    for (const message of block) {
      if (batch.push(message) < size) continue;
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
}

/** The tasks of this component, in order. */
function siblingsOf({ context }: Setup): number[] {
  const tasks = Object.entries(context['task->component'] ?? {}).filter(([, name]) => name === context.componentid);
  return tasks.map(([task]) => Number(task));
}

async function* shareOf<T>(setup: Setup, items: AsyncIterable<T>): AsyncGenerator<T> {
  const siblings = siblingsOf(setup);
  let index = 0;
  for await (const item of items) {
    if (siblings.length < 2 || siblings[index++ % siblings.length] === setup.context.taskid) yield item;
  }
}
