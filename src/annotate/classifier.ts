import { VERDICT_LENGTH } from '../base/labels.js';
import type { Model } from '../model/model.js';
import { type Result, toResult } from '../model/result.js';
import type { Field } from '../records/write/writer.js';
import type { Annotator } from './annotate.js';

export const CLASSIFY_FIELDS: Field[] = ['sentiment', 'score', 'p_positive', 'p_neutral', 'p_negative', 'english'];

/** Classifies each row's phrase or, straight from the file's bytes, its message. */
export function classifier(model: Model): Annotator<Result> {
  let verdicts = new Float64Array();
  return {
    fields: CLASSIFY_FIELDS,
    englishOnly: model.info.englishOnly,
    prepare(rows) {
      if (rows.length === 0 || rows[0].phrase) return;
      const [starts, ends] = [new Int32Array(rows.length), new Int32Array(rows.length)];
      for (let index = 0; index < rows.length; index++) {
        starts[index] = rows[index].textStart;
        ends[index] = rows[index].textEnd;
      }
      if (verdicts.length < VERDICT_LENGTH * rows.length) verdicts = new Float64Array(2 * VERDICT_LENGTH * rows.length);
      model.predictor.predictManyUtf8(rows[0].source.bytes, starts, ends, verdicts);
    },
    find: (row, index) => [
      row.phrase
        ? model.classifyPhrase(row.text, row.phrase.start, row.phrase.end)
        : toResult(verdicts, VERDICT_LENGTH * index),
    ],
  };
}
