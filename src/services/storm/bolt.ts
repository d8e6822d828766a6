/**
 * A bolt that takes each message through one step. A tuple holds an id and a value; or a batch, which is two lists
 * of one length. What is emitted has the same shape, with the step's columns in place of the value.
 */

import { DataError } from '../../base/errors.js';
import { answerValid, orError } from '../message.js';
import { logFrame, type Setup } from './component.js';
import { frame } from './framing.js';
import { fieldsOf, serveTuples, type Tuple } from './tuples.js';

const ERROR_STREAM = 'errors';
/** `english` follows this many fields, but only in a topology that declares it: a field too many kills the worker. */
const FIELDS_BEFORE_ENGLISH = 6;

export interface Step<Input = unknown> {
  /** The field that holds the value. */
  field: string;
  /** Checks one message's value. What it throws goes to the error stream. */
  read(value: unknown): Input;
  /** The columns to emit for each message. */
  apply(inputs: Input[]): Promise<unknown[][]>;
}

interface Work<Input> {
  tuple: Tuple;
  isBatch: boolean;
  ids: unknown[];
  inputs: (Input | Error)[];
}

export function runBolt<Input>(step: Step<Input>, idField: string): Promise<void> {
  return serveTuples(async (tuples, setup) => {
    const works = tuples.map((tuple) => readWork(tuple, fieldsOf(tuple, setup), idField, step));
    const rows = await answerValid(
      works.flatMap((work) => work.inputs),
      (inputs) => step.apply(inputs),
    );
    let next = 0;
    const frames = works.map((work) => {
      next += work.ids.length;
      return emitFrames(work, rows.slice(next - work.ids.length, next), setup);
    });
    return { frames: frames.join(''), messages: rows.length };
  });
}

function readWork<Input>(tuple: Tuple, named: string[] | undefined, idField: string, step: Step<Input>): Work<Input> {
  // With no names from Storm, the value is the last field, and the id the first of several.
  const fields =
    named ?? tuple.tuple.map((_, at, { length }) => (at === length - 1 ? step.field : at === 0 ? idField : ''));
  const id = tuple.tuple[fields.indexOf(idField)] ?? null;
  const value = tuple.tuple[fields.indexOf(step.field)];
  const refuse = (reason: string): Work<Input> => ({
    tuple,
    isBatch: false,
    ids: [id],
    inputs: [new DataError(reason)],
  });
  if (value === undefined) return refuse(`the tuple has no field "${step.field}"`);
  const isBatch = Array.isArray(id) || (!fields.includes(idField) && Array.isArray(value));
  const values = isBatch ? value : [value];
  if (!Array.isArray(values) || (Array.isArray(id) && id.length !== values.length)) {
    return refuse(`in a batch, "${idField}" and "${step.field}" must be lists of one length`);
  }
  const ids = Array.isArray(id) ? id : values.map(() => id);
  return { tuple, isBatch, ids, inputs: values.map((each) => orError(() => step.read(each))) };
}

function emitFrames({ tuple, isBatch, ids }: Work<unknown>, rows: (unknown[] | Error)[], setup: Setup): string {
  const emit = (values: unknown[], stream?: string): string =>
    frame({ command: 'emit', anchors: [tuple.id], stream, tuple: values, need_task_ids: false });
  // Emitting to a stream that the topology did not declare would kill the worker.
  const hasErrorStream = setup.context.streams?.includes(ERROR_STREAM) ?? true;
  const width = setup.context['stream->outputfields']?.default?.includes('english') ? undefined : FIELDS_BEFORE_ENGLISH;
  const good: unknown[][] = [];
  let frames = '';
  for (const [index, row] of rows.entries()) {
    if (!(row instanceof Error)) good.push([ids[index], ...row].slice(0, width));
    else if (hasErrorStream) frames += emit([ids[index], row.message], ERROR_STREAM);
    else
      frames += logFrame(
        'warning',
        `no stream "${ERROR_STREAM}" is declared for the bad tuple ${tuple.id}: ${row.message}`,
      );
  }
  if (good.length === 0) return frames;
  return frames + emit(isBatch ? good[0].map((_, column) => good.map((row) => row[column])) : good[0]);
}
