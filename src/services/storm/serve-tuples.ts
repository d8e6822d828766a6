import { converse, type Pipes, reportFrame, type Setup, SYNC } from './component.js';
import { frame } from './framing.js';
import { isHeartbeat, isTick, type Tuple, toTuple } from './tuple.js';

interface Handled {
  frames: string;
  messages: number;
}

/** Answers heartbeats and ticks, hands the other tuples to `handle`, and acknowledges them after what it emits. */
export function serveTuples(pipes: Pipes, handle: (tuples: Tuple[], setup: Setup) => Handled): Promise<void> {
  return converse(pipes, (setup) => {
    const figures = { messages: 0, busyMs: 0 };
    return (values) => {
      const began = performance.now();
      const all = values.map(toTuple);
      const tuples = all.filter((tuple) => !isHeartbeat(tuple));
      const { frames, messages } = handle(
        tuples.filter((tuple) => !isTick(tuple)),
        setup,
      );
      const acks = tuples.map(({ id }) => frame({ command: 'ack', id })).join('');
      figures.messages += messages;
      if (messages > 0) figures.busyMs += performance.now() - began;
      const heartbeats = all.length - tuples.length;
      return frames + acks + (heartbeats > 0 ? reportFrame(setup, figures) + SYNC.repeat(heartbeats) : '');
    };
  });
}
