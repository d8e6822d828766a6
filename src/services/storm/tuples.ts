/** What every bolt does with Storm's tuples, whatever it makes of their values. */
import { DataError } from '../../base/errors.js';
import { converse, type Setup, SYNC } from './component.js';
import { frame } from './framing.js';
import { reportFrame } from './reports.js';

const PULSE_MS = 500;

export interface Tuple {
  /** A 64-bit number in a string: it is echoed, never read. */
  id: unknown;
  comp: string;
  stream: string;
  tuple: unknown[];
}

type Handler = (tuples: Tuple[], setup: Setup) => Promise<{ frames: string; messages: number }>;

/** Answers heartbeats and ticks, hands the other tuples to `handle`, and acknowledges them after what it emits. */
export function serveTuples(handle: Handler): Promise<void> {
  return converse((setup) => {
    const figures = { messages: 0, busyMs: 0 };
    return async (values) => {
      const began = performance.now();
      // Storm wants `sync` for a heartbeat; acknowledging one is fatal.
      const tuples = values.filter(({ stream }) => stream !== '__heartbeat').map(toTuple);
      const work = tuples.filter(({ stream }) => stream !== '__tick');
      // Storm's heartbeats wait in the pipe meanwhile, but it takes any message for a sign of life.
      const pulse = setInterval(() => process.stdout.write(SYNC), PULSE_MS);
      const { frames, messages } = await handle(work, setup).finally(() => clearInterval(pulse));
      const acks = tuples.map(({ id }) => frame({ command: 'ack', id })).join('');
      figures.messages += messages;
      if (messages > 0) figures.busyMs += performance.now() - began;
      const heartbeats = values.length - tuples.length;
      return frames + acks + (heartbeats > 0 ? reportFrame(setup, figures) + SYNC.repeat(heartbeats) : '');
    };
  });
}

/** The names of a tuple's fields, if the handshake gave them. */
export function fieldsOf({ comp, stream }: Tuple, { context }: Setup): string[] | undefined {
  const fields =
    typeof comp === 'string' && typeof stream === 'string' && context['source->stream->fields']?.[comp]?.[stream];
  return Array.isArray(fields) ? fields : undefined;
}

function toTuple(message: Record<string, unknown>): Tuple {
  if (message.id !== undefined && Array.isArray(message.tuple)) return message as unknown as Tuple;
  throw new DataError('a message from Storm is no tuple: it lacks "id" or "tuple"');
}
