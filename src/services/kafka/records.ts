/** Takes the records that were read to the records to write. It knows no broker. */
import { decodeStrictly } from '../../base/decode.js';
import type { Classifier } from '../classifier.js';
import { parseJson } from '../json.js';
import { answerValid, type Message, orError, readMessage, writeAnswer } from '../message.js';

/** Brokers refuse a batch of more than 1 MiB unless they are told otherwise. */
export const BATCH_BYTES = 512 * 1024;
/** What a record takes beyond its key, value and headers. */
const RECORD_OVERHEAD = 32;
/** What a bare dead letter keeps of a key, and of its cause. */
const LONGEST_BARE_FIELD = 256;

type Headers = Map<Buffer, Buffer>;

export interface Incoming {
  topic: string;
  partition: number;
  offset: bigint;
  /** In milliseconds; negative if it has none. */
  timestamp: bigint;
  key?: Buffer;
  value?: Buffer;
  headers: Headers;
}

export interface Outgoing {
  topic: string;
  timestamp?: bigint;
  key?: Buffer;
  value?: Buffer;
  headers?: Headers;
  source: Incoming;
  /** A whole dead letter keeps its cause, in case a bare one must take its place. */
  cause?: string;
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
export async function answerRecords(records: Incoming[], classify: Classifier, routing: Routing): Promise<Outgoing[]> {
  const messages = records.map(({ value }) => (value ? orError(() => readValue(value, routing)) : { text: '' }));
  const answers = await answerValid(messages, async (valid) =>
    (await classify(valid.map(({ text }) => text))).map((result, index) => writeAnswer(valid[index], result)),
  );
  return records.map((source, index) => {
    const answer = answers[index];
    if (answer instanceof Error) return deadLetter(source, answer.message, routing.deadLetter);
    const { key, value, headers, timestamp } = source;
    return {
      topic: routing.to,
      timestamp: timestamp < 0n ? undefined : timestamp,
      key,
      value: value && Buffer.from(answer),
      headers: headers.size > 0 ? headers : undefined,
      source,
    };
  });
}

/** What to write for a record that a broker has refused: a dead letter, then a bare one, then nothing. */
export function inPlaceOf(
  { topic, source, cause }: Outgoing,
  refusal: string,
  deadTopic: string,
): Outgoing | undefined {
  if (topic !== deadTopic) return deadLetter(source, refusal, deadTopic);
  if (cause === undefined) return undefined;
  // A compacted topic needs a key, and would take a missing value for a deletion.
  const key = source.key && source.key.length <= LONGEST_BARE_FIELD ? source.key : Buffer.from(placeOf(source));
  const headers = new Map(notesOn(source, cause.slice(0, LONGEST_BARE_FIELD), true));
  return { topic, key, value: Buffer.alloc(0), headers, source };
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

/**
 * A value that might not fit once the headers are added is cut; they say where the whole of it is. It is stamped as it
 * is written, since the source's time may be the fault, or already past the topic's retention.
 */
function deadLetter(source: Incoming, cause: string, topic: string): Outgoing {
  const { key, value } = source;
  const headers = new Map([...source.headers, ...notesOn(source, cause, (value?.length ?? 0) > BATCH_BYTES)]);
  return { topic, key, value: value?.subarray(0, BATCH_BYTES), headers, source, cause };
}

function notesOn(source: Incoming, cause: string, isCut: boolean): [Buffer, Buffer][] {
  const notes = {
    'sentiwasm-error': cause,
    'sentiwasm-source': placeOf(source),
    ...(isCut && { 'sentiwasm-cut-from': String(source.value?.length ?? 0) }),
  };
  return Object.entries(notes).map(([name, note]) => [Buffer.from(name), Buffer.from(note)]);
}

function placeOf({ topic, partition, offset }: Incoming): string {
  return `${topic}:${partition}:${offset}`;
}

function sizeOf({ key, value, headers }: Outgoing): number {
  let size = RECORD_OVERHEAD + (key?.length ?? 0) + (value?.length ?? 0);
  if (headers) for (const [name, content] of headers) size += RECORD_OVERHEAD + name.length + (content?.length ?? 0);
  return size;
}
