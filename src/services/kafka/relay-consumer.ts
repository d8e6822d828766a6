import { type CallbackWithPromise, Consumer, type fetchV17 } from '@platformatic/kafka';
import { isOffsetOutOfRange } from './faults.js';

type Fetched = fetchV17.FetchResponse;
type FetchOptions = Parameters<Consumer['fetch']>[0];

/** The bit of a batch's attributes which says that the broker has stamped it. */
const IS_LOG_APPEND_TIME = 1 << 3;

/** A broker stamps only a batch's `maxTimestamp`, and leaves the producer's times, which the client would give. */
function useBrokersTime({ records }: fetchV17.FetchResponsePartition): void {
  for (const batch of records?.filter(({ attributes }) => attributes & IS_LOG_APPEND_TIME) ?? []) {
    batch.firstTimestamp = batch.maxTimestamp;
    for (const record of batch.records) record.timestampDelta = 0n;
  }
}

/** Given the broker's answer, the client would pass over deleted records in silence. The session reports them. */
function rethrow(cause: unknown): never {
  throw isOffsetOutOfRange(cause) ? new Error('an offset is out of range', { cause }) : cause;
}

/** Amends each fetch before the client's stream sees it. */
export class RelayConsumer extends Consumer {
  override fetch(options: FetchOptions, callback: CallbackWithPromise<Fetched>): void;
  override fetch(options: FetchOptions): Promise<Fetched>;
  override fetch(options: FetchOptions, callback?: CallbackWithPromise<Fetched>): Promise<Fetched> {
    const fetching = super.fetch(options).then((response) => {
      for (const partition of response.responses.flatMap(({ partitions }) => partitions)) useBrokersTime(partition);
      return response;
    }, rethrow);
    if (callback) fetching.then((response) => callback(null, response), callback);
    return fetching;
  }
}
