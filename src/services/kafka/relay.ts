import { setTimeout as sleep } from 'node:timers/promises';
import { DataError, UsageError } from '../../base/errors.js';
import { classifierFor } from '../classifier.js';
import { installCodecs } from './codecs.js';
import { describeFailure, isLasting } from './faults.js';
import { Session, type SessionOptions } from './session.js';
import type { Counts } from './writer.js';

const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/**
 * Classifies one topic into another until `signal` aborts. After a failure it starts afresh from the committed offsets,
 * so a record may be answered twice but is never skipped. Only a failure at the start, or a lasting one, is thrown.
 */
export async function relayTopic(options: SessionOptions, signal: AbortSignal): Promise<Counts> {
  const { from, to, deadLetter, log } = options;
  if (new Set([from, to, deadLetter]).size < 3)
    throw new UsageError('the input, output and dead-letter topics must all differ');
  installCodecs();
  const classify = classifierFor(options.model);
  const counts = { results: 0, deadLetters: 0 };
  let hasConnected = false;
  for (let pause = SHORTEST_PAUSE_MS; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const session = new Session(options, classify, counts);
    const resultsBefore = counts.results;
    try {
      await session.connect();
      hasConnected = true;
      await session.run(signal);
    } catch (cause) {
      if (!hasConnected || isLasting(cause)) throw new DataError(`Kafka: ${describeFailure(cause)}`, { cause });
      log(`Kafka: ${describeFailure(cause)}; what is not committed will be read again`);
    } finally {
      await session.close();
    }
    if (counts.results > resultsBefore) pause = SHORTEST_PAUSE_MS;
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
  return counts;
}
