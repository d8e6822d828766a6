/** Takes the records that were read to the records to write. It knows no broker. */
import { decodeStrictly } from '../../base/decode.js';
import type { Model } from '../../model/model.js';
import { parseJson } from '../json.js';
import { answerValid, type Message, orError, readMessage, writeAnswer } from '../message.js';

/** Brokers refuse a batch of more than 1 MiB unless they are told otherwise. */
export const BATCH_BYTES = 512 * 1024;
/** What a record takes beyond its key, value and headers. */
const RECORD_OVERHEAD = 32;

type Headers = Map<Buffer, Buffer>;

export interface Incoming {
  topic: string;
  partition: number;
  offset: bigint;
  key?: Buffer;
  value?: Buffer;
  headers: Headers;
}

export interface Outgoing {
  topic: string;
  /** Set only where there is no key to choose it. */
  partition?: number;
  key?: Buffer;
  value?: Buffer;
  headers?: Headers;
}

export interface Routing {
  to: string;
  deadLetter: string;
  /** Whether a value is JSON or the message itself. */
  inputFormat: 'json' | 'text';
  /** The JSON field that holds the text. */
  column: string;
}

/** One record for each: its result, or its dead letter. A tombstone stays a tombstone, so deletions carry over. */
export function answerRecords(records: Incoming[], model: Model, routing: Routing): Outgoing[] {
  const messages = records.map(({ value }) => (value ? orError(() => readValue(value, routing)) : { text: '' }));
  const answers = answerValid(messages, (valid) =>
    model.classifyMany(valid.map(({ text }) => text)).map((result, index) => writeAnswer(valid[index], result)),
  );
  return records.map((record, index) => {
    const answer = answers[index];
    if (answer instanceof Error) return deadLetter(record, answer, routing.deadLetter);
    return follow(record, routing.to, record.value && Buffer.from(answer), record.headers);
  });
}

/** Cuts records into runs that a broker accepts. */
export function* requestsOf(records: Outgoing[]): Generator<Outgoing[]> {
  let start = 0;
  let bytes = 0;
  for (const [index, record] of records.entries()) {
    const size = sizeOf(record);
    if (bytes + size > BATCH_BYTES && index > start) {
      yield records.slice(start, index);
      [start, bytes] = [index, 0];
    }
    bytes += size;
  }
  if (start < records.length) yield records.slice(start);
}

function readValue(value: Buffer, { inputFormat, column }: Routing): Message {
  const text = decodeStrictly(value);
  return readMessage(inputFormat === 'json' ? parseJson(text) : text, column);
}

function follow({ key, partition }: Incoming, topic: string, value: Buffer | undefined, headers: Headers): Outgoing {
  return { topic, partition: key ? undefined : partition, key, value, headers: headers.size > 0 ? headers : undefined };
}

/** A value that might not fit once the headers are added is cut; they say where the whole of it is. */
function deadLetter(record: Incoming, error: Error, topic: string): Outgoing {
  const notes: Record<string, string> = {
    'sentiwasm-error': error.message,
    'sentiwasm-source': `${record.topic}:${record.partition}:${record.offset}`,
  };
  if (record.value && record.value.length > BATCH_BYTES) notes['sentiwasm-cut-from'] = String(record.value.length);
  const headers = new Map(record.headers);
  for (const [name, note] of Object.entries(notes)) headers.set(Buffer.from(name), Buffer.from(note));
  return follow(record, topic, record.value?.subarray(0, BATCH_BYTES), headers);
}

function sizeOf({ key, value, headers }: Outgoing): number {
  let size = RECORD_OVERHEAD + (key?.length ?? 0) + (value?.length ?? 0);
  if (headers) for (const [name, content] of headers) size += RECORD_OVERHEAD + name.length + (content?.length ?? 0);
  return size;
}
