/** Takes the bytes of a request to the JSON of its answer. The main thread and the workers run the same code. */
import { decodeStrictly } from '../../base/decode.js';
import { DataError } from '../../base/errors.js';
import type { Label } from '../../base/labels.js';
import { loadTagger } from '../../model/load-tagger.js';
import type { Model } from '../../model/model.js';
import type { Result } from '../../model/result.js';
import { NEWLINE } from '../../records/bytes/ascii.js';
import type { Block } from '../../records/bytes/cutter.js';
import { isRecord, parseJson } from '../json.js';
import { answerValid, type Message, orError, readMessage, writeAnswer } from '../message.js';

export const ACTIONS = ['classify', 'explain', 'tag'] as const;
export type Action = (typeof ACTIONS)[number];

/** An answer is far longer than an empty text, so the limit on bodies alone would not bound it. */
const MOST_BATCH_MESSAGES = 500_000;
/** Each token of a text takes dozens of characters in the answer of `explain` or `tag`. */
const LONGEST_ANSWER = 256 * 2 ** 20;
/** Messages are answered this many at a time, so that their result objects die young. */
const STEP = 1024;

export interface Body {
  action: Action;
  bytes: Uint8Array;
  /** Whether the bytes are one message, and not JSON. */
  plain: boolean;
}

/** Whole lines of JSON. */
export interface Lines extends Block {
  action: Action;
}

export interface Answer {
  json: string | Uint8Array;
  tally: Tally;
}

/** How many messages had each outcome. */
export type Tally = Record<Label | 'tagged' | 'refused', number>;

type Answering = (messages: Message[]) => string[];

export class Answerer {
  private tagger?: ReturnType<typeof loadTagger>;

  constructor(
    private readonly model: Model,
    private readonly taggerSource?: string,
  ) {}

  /** One message gives its answer; an array gives an array; `{ texts }` gives `{ results }`. */
  async answerBody({ action, bytes, plain }: Body): Promise<Answer> {
    const tally = emptyTally();
    const answering = await this.answering(action, tally);
    const value = plain ? decodeStrictly(bytes) : parseJson(decodeStrictly(bytes));
    if (Array.isArray(value)) return { json: answerBatch(value, answering), tally };
    if (isRecord(value) && 'texts' in value)
      return { json: `{"results":${answerBatch(value.texts, answering)}}`, tally };
    return { json: answering([readMessage(value)])[0], tally };
  }

  /** A line of answer for each line that is not blank. A bad line gets its error. */
  async answerLines({ action, bytes, line: firstLine, isOversize }: Lines): Promise<Answer> {
    const tally = emptyTally();
    if (isOversize)
      return { json: errorLine('the line is over the limit of 8 MiB', firstLine), tally: { ...tally, refused: 1 } };
    const numbers: number[] = [];
    const messages: (Message | Error)[] = [];
    for (let start = 0, end = 0, line = firstLine; start < bytes.length; start = end, line++) {
      end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      const message = orError(() => readLine(bytes.subarray(start, end)));
      if (message === undefined) continue;
      if (message instanceof Error) tally.refused++;
      numbers.push(line);
      messages.push(message);
    }
    const answers = answerValid(messages, await this.answering(action, tally));
    const lines = answers.map((answer, index) =>
      answer instanceof Error ? errorLine(answer.message, numbers[index]) : `${answer}\n`,
    );
    return { json: lines.join(''), tally };
  }

  private async answering(action: Action, tally: Tally): Promise<Answering> {
    const write = boundedWriter();
    if (action === 'tag') {
      this.tagger ??= loadTagger(this.taggerSource);
      const tagger = await this.tagger;
      return (messages) => {
        tally.tagged += messages.length;
        return messages.map((message) => write(message, { tokens: tagger.tag(message.text) }));
      };
    }
    const writeResult = (message: Message, result: Result): string => {
      tally[result.label]++;
      return write(message, result);
    };
    if (action === 'explain')
      return (messages) => messages.map((each) => writeResult(each, this.model.explain(each.text)));
    return (messages) => {
      const results = this.model.classifyMany(messages.map(({ text }) => text));
      return results.map((result, index) => writeResult(messages[index], result));
    };
  }
}

/** `writeAnswer` for one request, which it refuses once the answers are too long together. */
function boundedWriter(): typeof writeAnswer {
  let length = 0;
  return (message, answer) => {
    const json = writeAnswer(message, answer);
    length += json.length;
    if (length <= LONGEST_ANSWER) return json;
    throw new RangeError('the answer would be over the limit of 256 MiB: send smaller batches, or JSON Lines');
  };
}

export function emptyTally(): Tally {
  return { positive: 0, neutral: 0, negative: 0, tagged: 0, refused: 0 };
}

function errorLine(error: string, line: number): string {
  return `${JSON.stringify({ error, line })}\n`;
}

function readLine(bytes: Uint8Array): Message | undefined {
  const line = decodeStrictly(bytes);
  return line.trim() === '' ? undefined : readMessage(parseJson(line));
}

function answerBatch(values: unknown, answering: Answering): string {
  if (!Array.isArray(values)) throw new DataError('"texts" must be an array');
  if (values.length > MOST_BATCH_MESSAGES) {
    throw new RangeError(
      `the batch has ${values.length} messages, over the limit of ${MOST_BATCH_MESSAGES}: send JSON Lines`,
    );
  }
  const messages = values.map((value, index) => {
    const message = orError(() => readMessage(value));
    if (!(message instanceof Error)) return message;
    message.message = `the message at index ${index}: ${message.message}`;
    throw message;
  });
  const pieces: string[] = [];
  for (let start = 0; start < messages.length; start += STEP)
    pieces.push(answering(messages.slice(start, start + STEP)).join());
  return `[${pieces.join()}]`;
}
