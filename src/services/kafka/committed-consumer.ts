import { type CallbackWithPromise, Consumer, type fetchV17, IS_CONTROL, IS_TRANSACTIONAL } from '@platformatic/kafka';

type Fetched = fetchV17.FetchResponse;
type FetchOptions = Parameters<Consumer['fetch']>[0];

/** The bit of a batch's attributes which says that the broker has stamped it. */
const IS_LOG_APPEND_TIME = 1 << 3;

/** Empties the batches of aborted transactions. They keep their places, so that the offsets still advance. */
function dropAborted({ abortedTransactions, records = [] }: fetchV17.FetchResponsePartition): void {
  const starts = abortedTransactions.toSorted((one, other) => Number(other.firstOffset - one.firstOffset));
  const aborting = new Set<bigint>();
  for (const batch of records) {
    while (starts.length > 0 && starts[starts.length - 1].firstOffset <= batch.firstOffset) {
      aborting.add(starts[starts.length - 1].producerId);
      starts.pop();
    }
    if (batch.attributes & IS_CONTROL) aborting.delete(batch.producerId);
    else if (batch.attributes & IS_TRANSACTIONAL && aborting.has(batch.producerId)) batch.records = [];
  }
}

/** A broker stamps only a batch's `maxTimestamp`, and leaves the producer's times, which the client would give. */
function useBrokersTime({ records = [] }: fetchV17.FetchResponsePartition): void {
  for (const batch of records.filter(({ attributes }) => attributes & IS_LOG_APPEND_TIME)) {
    batch.firstTimestamp = batch.maxTimestamp;
    for (const record of batch.records) record.timestampDelta = 0n;
  }
}

/**
 * Reads no record of an aborted transaction. The client's own filter knows only a producer's last such transaction in
 * a fetch, and only if its end is in that fetch too.
 */
export class CommittedConsumer extends Consumer {
  override fetch(options: FetchOptions, callback: CallbackWithPromise<Fetched>): void;
  override fetch(options: FetchOptions): Promise<Fetched>;
  override fetch(options: FetchOptions, callback?: CallbackWithPromise<Fetched>): Promise<Fetched> {
    const fetching = super.fetch(options).then((response) => {
      for (const partition of response.responses.flatMap(({ partitions }) => partitions)) {
        dropAborted(partition);
        useBrokersTime(partition);
      }
      return response;
    });
    if (callback) fetching.then((response) => callback(null, response), callback);
    return fetching;
  }
}
