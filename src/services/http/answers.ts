/** Takes the bytes of a request to the JSON of its answer. The main thread and the workers run the same code. */
import { decodeStrictly } from '../../base/decode.js';
import { DataError } from '../../base/errors.js';
import { loadTagger } from '../../model/load-tagger.js';
import type { Model } from '../../model/model.js';
import type { Result } from '../../model/result.js';
import { NEWLINE } from '../../records/bytes/ascii.js';
import type { Block } from '../../records/bytes/cutter.js';
import { isRecord, parseJson, stringifyJson } from '../json.js';
import { answerValid, orError, writeAnswer } from '../message.js';
import { ACTIONS, type ActionName, namesPart, type Question, readQuestion, type Tools } from './actions.js';

/** A message takes far more memory than its bytes do if it is empty, so the limit on bodies alone would not bound it. */
const MOST_BATCH_MESSAGES = 500_000;
/** What a message adds to a piece beyond its text: about the length of an answer. */
const MESSAGE_BYTES = 100;

/** The outcome of a line that could not be read. */
export const REFUSED = 'refused';

export interface Job {
  action: ActionName;
  bytes: Uint8Array;
}

export interface Body extends Job {
  /** `plain` is one text. A `piece` comes from `split`, and its answers get no brackets. */
  form: 'json' | 'plain' | 'piece';
}

export interface Answer {
  json: string | Uint8Array;
  /** How many messages had each outcome. */
  tally: Record<string, number>;
}

/** What stands around the answers to a body. */
interface Brackets {
  open: string;
  close: string;
}

/** A checked body as JSON arrays, one after another in `bytes`. */
export interface Pieces extends Brackets {
  bytes: Uint8Array;
  lengths: number[];
}

export class Answerer {
  private readonly tools: Tools;

  constructor(model: Model, taggerSource?: string) {
    let tagger: ReturnType<typeof loadTagger> | undefined;
    this.tools = { model, tagger: () => (tagger ??= loadTagger(taggerSource)) };
  }

  async answerBody(body: Body): Promise<Answer> {
    const tally = {};
    const { questions, open, close } = readBody(body);
    const json = (await this.answer(body.action, questions, tally)).join();
    return { json: body.form === 'piece' ? json : open + json + close, tally };
  }

  /** A line of answer for each line that is not blank. A bad line gets its error. */
  async answerLines({ action, bytes, line: firstLine, isOversize }: Job & Block): Promise<Answer> {
    const numbers = isOversize ? [firstLine] : [];
    const questions: (Question | Error)[] = isOversize ? [new RangeError('the line is over the limit of 8 MiB')] : [];
    for (let start = 0, end = 0, line = firstLine; start < bytes.length; start = end, line++) {
      end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      const question = orError(() => readLine(bytes.subarray(start, end), action));
      if (question === undefined) continue;
      numbers.push(line);
      questions.push(question);
    }
    const tally = { [REFUSED]: questions.filter((question) => question instanceof Error).length };
    const answers = await answerValid(questions, (valid) => this.answer(action, valid, tally));
    const lines = answers.map((answer, index) =>
      answer instanceof Error ? errorLine(answer, numbers[index]) : `${answer}\n`,
    );
    return { json: lines.join(''), tally };
  }

  private async answer(name: ActionName, questions: Question[], tally: Answer['tally']): Promise<string[]> {
    const action = ACTIONS[name];
    return (await action.answer(questions, this.tools)).map((answer, index) => {
      const outcome = (answer as Result).label ?? action.outcome;
      tally[outcome] = (tally[outcome] ?? 0) + 1;
      return writeAnswer(questions[index], answer);
    });
  }
}

/** Checks all of a body, so that a fault still gets its status, and cuts it into pieces of about `pieceBytes`. */
export function split(body: Body & { pieceBytes: number }): Pieces {
  const { questions, ...brackets } = readBody(body);
  const pieces: Buffer[] = [];
  for (let start = 0, end = 0; start < questions.length; start = end) {
    for (let size = 0; size < body.pieceBytes && end < questions.length; end++) {
      size += MESSAGE_BYTES + questions[end].text.length;
    }
    pieces.push(Buffer.from(stringifyJson(questions.slice(start, end))));
  }
  return { ...brackets, bytes: Buffer.concat(pieces), lengths: pieces.map(({ length }) => length) };
}

export function errorLine({ message }: Error, line: number): string {
  return `${JSON.stringify({ error: message, line })}\n`;
}

/** One message gets its answer; an array gets an array; `{ texts }` gets `{ results }`. */
function readBody({ action, bytes, form }: Body): Brackets & { questions: Question[] } {
  const value = form === 'plain' ? decodeStrictly(bytes) : parseJson(decodeStrictly(bytes));
  if (Array.isArray(value)) return { questions: readBatch(value, action), open: '[', close: ']' };
  if (!isRecord(value) || !('texts' in value)) return { questions: [readQuestion(value, action)], open: '', close: '' };
  if (!Array.isArray(value.texts)) throw new DataError('"texts" must be an array');
  if (namesPart(value)) throw new DataError('"start", "end" and "target" belong in a message, not beside "texts"');
  return { questions: readBatch(value.texts, action), open: '{"results":[', close: ']}' };
}

function readLine(bytes: Uint8Array, action: ActionName): Question | undefined {
  const line = decodeStrictly(bytes);
  return line.trim() === '' ? undefined : readQuestion(parseJson(line), action);
}

function readBatch(values: unknown[], action: ActionName): Question[] {
  if (values.length > MOST_BATCH_MESSAGES) {
    throw new RangeError(
      `the batch has ${values.length} messages, over the limit of ${MOST_BATCH_MESSAGES}: send JSON Lines`,
    );
  }
  return values.map((value, index) => {
    const question = orError(() => readQuestion(value, action));
    if (!(question instanceof Error)) return question;
    question.message = `the message at index ${index}: ${question.message}`;
    throw question;
  });
}
