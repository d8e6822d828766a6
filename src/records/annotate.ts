import { CLASS_COUNT } from '../base/labels.js';
import { describeOverlong, MAX_TEXT_LENGTH } from '../text/scanner.js';
import { type Block, type Fault, type Layout, noteFault, type Row } from './layout.js';
import { isBlank } from './lines.js';
import type { Output } from './output.js';
import { parseBlock } from './parse.js';
import { rowWriter } from './write.js';

/** What a command makes of a batch of rows, all of which have a text. */
export type Annotator = (rows: Row[]) => Annotations;

export interface Annotations {
  /** The added fields of a row. */
  values(index: number): readonly string[];
  /** A row for people to read; text output uses it in place of `values`. */
  display?(index: number): string;
  /** The index in `LABELS` of a row's label. */
  label?(index: number): number;
  probabilities?: Float64Array;
}

export interface Job {
  layout: Layout;
  output: Output;
  /** Whether to go on after a bad record. */
  skipBad?: boolean;
  /** Whether the caller wants the texts and their probabilities back. */
  keepScores?: boolean;
}

export interface AnnotatedBlock {
  /** What to write. Unless bad records are skipped, it stops before the first. */
  text: string;
  rowCount: number;
  /** How many of the rows have no results. */
  emptyCount: number;
  /** The rows of each label. */
  counts: number[];
  /** The records that are not in the output. */
  faults: Fault[];
  /** The rows that stay in the output with no results, because their text is past the limit. */
  overlong: Fault[];
  texts?: string[];
  probabilities?: Float64Array;
}

/** Reads, annotates and writes one block: all the work that threads can share. */
export function annotateBlock(block: Block, job: Job, annotator: Annotator): AnnotatedBlock {
  const { rows, faults } = parseBlock(block, job.layout);
  const scored = rows.filter(({ text }) => text.length <= MAX_TEXT_LENGTH && !isBlank(text));
  const annotations = annotator(scored);
  const write = rowWriter(job.layout, job.output);
  const display = job.output.format === 'text' ? annotations.display : undefined;
  const counts = new Array<number>(CLASS_COUNT).fill(0);
  const result: AnnotatedBlock = { text: '', rowCount: 0, emptyCount: 0, counts, faults, overlong: [] };

  let stopLine = job.skipBad ? Infinity : (faults[0]?.line ?? Infinity);
  let next = 0;
  for (const row of rows) {
    if (row.line >= stopLine) break;
    const index = row === scored[next] ? next++ : -1;
    try {
      if (index < 0) result.text += write(row);
      else result.text += display ? `${display(index)}\n` : write(row, annotations.values(index));
      result.rowCount++;
      if (index < 0) noteEmpty(row, result);
      else if (annotations.label) counts[annotations.label(index)]++;
    } catch (error) {
      noteFault(error, row.line, faults);
      if (!job.skipBad) stopLine = row.line;
    }
  }
  faults.sort((one, other) => one.line - other.line);
  if (!job.keepScores) return result;
  const texts = scored.map(({ text, phrase }) => text.slice(phrase?.start, phrase?.end));
  return { ...result, texts, probabilities: annotations.probabilities };
}

function noteEmpty({ text, line }: Row, result: AnnotatedBlock): void {
  result.emptyCount++;
  if (text.length > MAX_TEXT_LENGTH) result.overlong.push({ line, message: describeOverlong(text) });
}
