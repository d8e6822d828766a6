import { CLASS_COUNT, VERDICT_LENGTH } from '../base/labels.js';
import { ByteBuffer } from '../records/bytes/byte-buffer.js';
import { type Block, type Fault, isJson, type Layout, noteFault } from '../records/layout/layout.js';
import { type Row, RowReader } from '../records/rows.js';
import { JsonWriter } from '../records/write/json.js';
import type { Output } from '../records/write/output.js';
import { labelAt, type Results } from '../records/write/results.js';
import { TableWriter } from '../records/write/table.js';
import { TextWriter } from '../records/write/text.js';
import { Texts } from './texts.js';

/** What a command makes of a block's texts. */
export type Annotator = (texts: Texts) => Results;

export interface Job {
  layout: Layout;
  output: Output;
  /** Whether to go on after a bad record. */
  skipBad?: boolean;
  /** Whether the caller wants the texts and their probabilities back. */
  keepScores?: boolean;
}

export interface AnnotatedBlock {
  /** What to write; it lasts until the next block. Unless bad records are skipped, it stops before the first. */
  bytes: Uint8Array;
  rowCount: number;
  /** How many of the rows have no results. */
  emptyCount: number;
  /** The rows of each label. */
  counts: number[];
  /** The records that are not in the output. */
  faults: Fault[];
  /** The rows that stay in the output with no results, because their text is past the limit. */
  overlong: Fault[];
  /** The messages or phrases that have results, and three probabilities for each. */
  texts?: string[];
  probabilities?: Float64Array;
}

interface RowWriter {
  /** @throws RecordFault before it has written anything. */
  write(row: Row, results: Results | undefined, index: number): void;
}

/** Reads, annotates and writes the blocks of one file: all the work that threads can share. */
export class BlockAnnotator {
  private readonly out = new ByteBuffer();
  private readonly reader: RowReader;
  private readonly texts: Texts;
  private readonly writer: RowWriter;

  constructor(
    private readonly job: Job,
    private readonly annotator: Annotator,
  ) {
    const { format } = job.output;
    const Writer = format === 'text' ? TextWriter : isJson(format) ? JsonWriter : TableWriter;
    this.reader = new RowReader(job.layout);
    this.texts = new Texts(this.reader);
    this.writer = new Writer(this.out, this.reader, job.output);
  }

  annotate(block: Block): AnnotatedBlock {
    this.reader.read(block);
    this.texts.gather();
    const results = this.annotator(this.texts);
    const written = this.writeRows(results);
    return this.job.keepScores && results.probabilities
      ? { ...written, ...this.scores(results.probabilities) }
      : written;
  }

  private writeRows(results: Results): AnnotatedBlock {
    const { texts, out } = this;
    const { rows, count, faults } = this.reader;
    const { skipBad } = this.job;
    const counts = new Array<number>(CLASS_COUNT).fill(0);
    const isPastFault = (line: number): boolean => !skipBad && faults.length > 0 && line >= faults[0].line;
    let rowCount = 0;
    let emptyCount = 0;
    out.length = 0;
    for (let index = 0; index < count && !isPastFault(rows[index].line); index++) {
      try {
        this.writer.write(rows[index], texts.has(index) ? results : undefined, index);
        rowCount++;
        if (!texts.has(index)) emptyCount++;
        else if (results.probabilities) counts[labelAt(results.probabilities, index)]++;
      } catch (error) {
        noteFault(error, rows[index].line, faults);
        if (!skipBad) faults.splice(0, faults.length - 1);
      }
    }
    faults.sort((one, other) => one.line - other.line);
    const overlong = texts.overlong.filter(({ line }) => !isPastFault(line));
    return { bytes: out.content, rowCount, emptyCount, counts, faults, overlong };
  }

  private scores(all: Float64Array): Pick<AnnotatedBlock, 'texts' | 'probabilities'> {
    const texts: string[] = [];
    const probabilities: number[] = [];
    for (let index = 0; index < this.texts.count; index++) {
      if (!this.texts.has(index)) continue;
      const phrase = this.texts.phraseAt(index);
      texts.push(this.texts.at(index).slice(phrase?.start, phrase?.end));
      for (let at = 0; at < VERDICT_LENGTH; at++) probabilities.push(all[VERDICT_LENGTH * index + at]);
    }
    return { texts, probabilities: new Float64Array(probabilities) };
  }
}
