import { DataError } from '../../base/errors.js';
import type { Setup } from './component.js';

/** A tuple as a bolt receives it. */
export interface Tuple {
  /** A 64-bit number in a string: it is echoed, never read. */
  id: unknown;
  comp: string;
  stream: string;
  tuple: unknown[];
}

export function toTuple(message: Record<string, unknown>): Tuple {
  const tuple = message as unknown as Tuple;
  if (isHeartbeat(tuple) || (tuple.id !== undefined && Array.isArray(tuple.tuple))) return tuple;
  throw new DataError('a message from Storm is no tuple: it lacks "id" or "tuple"');
}

/** Storm wants `sync` for a heartbeat; acknowledging one is fatal. */
export function isHeartbeat(tuple: Tuple): boolean {
  return tuple.stream === '__heartbeat';
}

export function isTick(tuple: Tuple): boolean {
  return tuple.stream === '__tick';
}

/** The names of a tuple's fields, if the handshake gave them. */
export function fieldsOf({ comp, stream }: Tuple, { context }: Setup): string[] | undefined {
  const fields =
    typeof comp === 'string' && typeof stream === 'string' && context['source->stream->fields']?.[comp]?.[stream];
  return Array.isArray(fields) ? fields : undefined;
}
