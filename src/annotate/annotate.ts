/** A block of records in, the same with results out: all the work that threads can share. */
import { LABELS } from '../base/labels.js';
import type { Block } from '../records/bytes/cutter.js';
import { isBlank } from '../records/bytes/search.js';
import { type Fault, faultAt, RecordFault } from '../records/faults.js';
import { isJson, type Layout } from '../records/layout/layout.js';
import { type Row, RowReader } from '../records/rows.js';
import { JsonWriter } from '../records/write/json.js';
import type { Output } from '../records/write/output.js';
import { TableWriter } from '../records/write/table.js';
import { TextWriter } from '../records/write/text.js';
import type { Field, Finding, RowWriter } from '../records/write/writer.js';
import { isEnglish } from '../text/language/english.js';
import { describeOverlong, MAX_TEXT_LENGTH } from '../text/limits.js';
import { scan } from '../text/tokens.js';

/** A row is written once for each finding, so a book's sentences would take the square of its size. */
const MOST_BYTES_FOR_ROW = 64 * 2 ** 20;
const LONGEST_GROUP_NAME = 300;

/** What a command makes of texts. It sees only the rows that have one. */
export interface Annotator<Found extends Partial<Finding> = Partial<Finding>> {
  fields: Field[];
  /** Whether rows in other languages go unread, and so are counted apart. */
  englishOnly?: boolean;
  /** Whether a row with no finding is left out. Otherwise it is written once, with the fields empty. */
  writesOnlyFindings?: boolean;
  /** Is shown a block's rows before `find` is, for work that is quicker in bulk. */
  prepare?(rows: Row[]): void;
  /** Each finding becomes a row of output. `index` is the row's place among those of `prepare`. */
  find(row: Row, index: number): Found[];
  /** A line for people, harmless to a terminal. Text output has it in place of the fields and the message. */
  display?(finding: Found, row: Row): string;
}

/** How one file is to be annotated. It is plain data, so it can be sent to another thread. */
export interface Job {
  layout: Layout;
  output: Output;
  /** Whether to go on after a bad record. */
  skipBad?: boolean;
  /** Whether the caller wants the findings back, to sum them up. */
  keepsFindings?: boolean;
}

/** What a summary needs of a row that has a text. */
export interface Kept {
  line: number;
  /** Its message or phrase. */
  text: string;
  findings: Finding[];
  isForeign: boolean;
  /** Its cells in the layout's columns of these names. */
  group?: string;
  time?: string;
}

export interface AnnotatedBlock {
  /** What to write; it lasts until the next block. Unless bad records are skipped, it stops before the first. */
  bytes: Uint8Array;
  /** The records that were read, and how many of them have no text. */
  rowCount: number;
  emptyCount: number;
  /** The rows that are not in English, whose findings are not counted, and the others that have no finding. */
  foreignCount: number;
  lackingCount: number;
  /** The rows of a table that were passed over for being blank. */
  blankCount: number;
  /** The cells that got the guard against formulas. */
  guardedCount: number;
  /** The findings of each label. */
  counts: number[];
  /** The records that are not in the output. */
  faults: Fault[];
  /** The rows that stay in the output with no results, because their text is past the limit. */
  overlong: Fault[];
  kept: Kept[];
  /** The size of the block that was read, and the time that it took. */
  bytesRead: number;
  milliseconds: number;
}

type Counted = Omit<AnnotatedBlock, 'bytes' | 'blankCount' | 'guardedCount' | 'bytesRead' | 'milliseconds'>;

export class BlockAnnotator {
  private readonly reader: RowReader;
  private readonly writer: RowWriter;

  constructor(
    private readonly job: Job,
    private readonly annotator: Annotator,
  ) {
    const { format } = job.output;
    const Writer = format === 'text' ? TextWriter : isJson(format) ? JsonWriter : TableWriter;
    this.reader = new RowReader(job.layout);
    this.writer = new Writer(this.reader, job.output);
  }

  annotate(block: Block): AnnotatedBlock {
    const started = performance.now();
    const { rows, faults } = this.reader.read(block);
    const { out, cellWriter } = this.writer;
    const done: Counted = {
      rowCount: 0,
      emptyCount: 0,
      foreignCount: 0,
      lackingCount: 0,
      counts: LABELS.map(() => 0),
      faults,
      overlong: [],
      kept: [],
    };
    [out.length, cellWriter.guardedCount] = [0, 0];
    this.writeRows(rows, done);
    faults.sort((one, other) => one.line - other.line);
    const pace = { bytesRead: block.bytes.length, milliseconds: performance.now() - started };
    return {
      ...done,
      ...pace,
      bytes: out.content,
      blankCount: this.reader.blankCount,
      guardedCount: cellWriter.guardedCount,
    };
  }

  private writeRows(rows: Row[], done: Counted): void {
    const { annotator, job } = this;
    const lastLine = job.skipBad ? Number.POSITIVE_INFINITY : (done.faults[0]?.line ?? Number.POSITIVE_INFINITY) - 1;
    const withText = rows.filter((row) => !isBlank(row.source, row.textStart, row.textEnd) && !isOverlong(row));
    annotator.prepare?.(withText);
    let next = 0;
    for (const row of rows) {
      if (row.line > lastLine) return;
      const { length } = this.writer.out;
      try {
        if (row === withText[next]) this.take(row, annotator.find(row, next++), done);
        else this.writeBare(row, done);
        done.rowCount++;
      } catch (error) {
        this.writer.out.length = length;
        done.faults.push(faultAt(row.line, error));
        if (!job.skipBad) return;
      }
    }
  }

  private take(row: Row, findings: Partial<Finding>[], done: Counted): void {
    this.write(row, findings);
    const isForeign = this.annotator.englishOnly === true && !isInEnglish(row, findings);
    if (isForeign) done.foreignCount++;
    else if (findings.length === 0) done.lackingCount++;
    else for (const { label } of findings) if (label) done.counts[LABELS.indexOf(label)]++;
    if (!this.job.keepsFindings) return;
    const { group, time } = this.job.layout;
    done.kept.push({
      line: row.line,
      text: row.text.slice(row.phrase?.start, row.phrase?.end),
      findings: findings as Finding[],
      isForeign,
      group: group && this.reader.valueAt(row, group.path).trim().slice(0, LONGEST_GROUP_NAME),
      time: time && this.reader.valueAt(row, time.path),
    });
  }

  private write(row: Row, findings: Partial<Finding>[]): void {
    const { annotator, writer, job } = this;
    if (findings.length * (row.end - row.start) > MOST_BYTES_FOR_ROW)
      throw new RecordFault(
        `a copy of the row for each of its ${findings.length} parts would pass the limit of 64 MiB`,
      );
    if (findings.length === 0 && !annotator.writesOnlyFindings) writer.write(row);
    for (const finding of findings) {
      if (annotator.display && job.output.format === 'text') writer.out.write(`${annotator.display(finding, row)}\n`);
      else writer.write(row, finding);
    }
  }

  private writeBare(row: Row, done: Counted): void {
    if (!this.annotator.writesOnlyFindings) this.writer.write(row);
    if (isOverlong(row)) done.overlong.push({ line: row.line, message: describeOverlong(row.text) });
    else done.emptyCount++;
  }
}

function isInEnglish(row: Row, findings: Partial<Finding>[]): boolean {
  return findings.length > 0 ? findings.some(({ english }) => english) : isEnglish(scan(row.text));
}

/** The limit is in characters, of which there may be fewer than bytes. */
function isOverlong(row: Row): boolean {
  return row.textEnd - row.textStart > MAX_TEXT_LENGTH && row.text.length > MAX_TEXT_LENGTH;
}
