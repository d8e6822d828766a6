import { DataError, describeType } from '../../base/errors.js';
import type { Model } from '../../model/model.js';
import { type Result, toResult } from '../../model/result.js';
import { checkText } from '../../text/limits.js';
import { classifierFor } from '../classifier.js';
import { isRecord } from '../json.js';
import type { Step } from './bolt.js';

/** The five bolts of the SentiStorm thesis, in order. */
export const STAGES = ['tokenizer', 'preprocessor', 'tagger', 'features', 'svm'] as const;
export type StageName = (typeof STAGES)[number];

/** The field in which one stage hands a message to the next. */
const STAGE_FIELD = 'data';

/** The whole pipeline in one step. */
export function fusedStep(model: Model, field: string): Step<string> {
  const classify = classifierFor(model);
  return { field, read: readText, apply: async (texts) => (await classify(texts)).map(resultColumns) };
}

/** One stage of a `sentistorm` model. A stage checks its input as it works, so all the work is in `read`. */
export async function stageStep(model: Model, name: StageName, textField: string): Promise<Step<unknown[]>> {
  const stages = new (await import('../../recipes/sentistorm/stages.js')).Stages(model.predictor);
  const reads: Record<StageName, (value: unknown) => unknown[]> = {
    tokenizer: (text) => [stages.tokenize(readText(text))],
    preprocessor: (data) => [stages.preprocess(readSegments(data))],
    tagger: (data) => [stages.tag(readSegments(data))],
    features: (data) => [stages.features(readSegments(data))],
    svm: (data) => resultColumns(toResult(stages.classify(readSegments(data)))),
  };
  return { field: name === 'tokenizer' ? textField : STAGE_FIELD, read: reads[name], apply: async (rows) => rows };
}

function readText(value: unknown): string {
  // Our spout sends this in place of a record that it could not read.
  if (isRecord(value) && typeof value.unreadable === 'string') throw new DataError(value.unreadable);
  checkText(value);
  return value;
}

function readSegments<Segment>(value: unknown): Segment[] {
  if (Array.isArray(value)) return value;
  throw new DataError(`"${STAGE_FIELD}" must be the list that the stage before emits, not ${describeType(value)}`);
}

function resultColumns({ label, score, probabilities, english }: Result): unknown[] {
  return [label, score, probabilities.positive, probabilities.neutral, probabilities.negative, english];
}
