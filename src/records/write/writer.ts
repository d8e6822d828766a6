import type { Part, WeightedToken } from '../../model/result.js';
import type { TaggedToken } from '../../tagger/text-tagger.js';
import { COMMA, DOT } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { isJson } from '../layout/layout.js';
import type { Row, RowReader } from '../rows.js';
import { CellWriter } from './cells.js';
import { writeNumber, writeWhole } from './numbers.js';
import type { Output } from './output.js';
import { writeTokenList } from './tokens.js';

/** The results in one row of output. A command fills in what its fields show. */
export interface Finding extends Part {
  tokens: (TaggedToken | WeightedToken)[];
}

const TRUE = ByteBuffer.of('true');
const FALSE = ByteBuffer.of('false');

/** How each column that a command can add is written. */
const FIELDS = {
  part: (writer, { text }) => writer.string(text),
  part_start: (writer, { start }) => writeWhole(writer.out, start),
  part_end: (writer, { end }) => writeWhole(writer.out, end),
  sentiment: (writer, { label }) => writer.word(label),
  score: (writer, { score }) => writer.decimal(score),
  p_positive: (writer, { probabilities }) => writer.decimal(probabilities.positive),
  p_neutral: (writer, { probabilities }) => writer.decimal(probabilities.neutral),
  p_negative: (writer, { probabilities }) => writer.decimal(probabilities.negative),
  english: (writer, { english }) => writer.out.add(english ? TRUE : FALSE),
  tokens: (writer, { tokens }) => writeTokenList(writer.out, tokens, writer.isTable),
} satisfies Record<string, (writer: RowWriter, finding: Finding) => void>;

export type Field = keyof typeof FIELDS;

/** Writes a reader's rows, with results added. Each format has a subclass. */
export abstract class RowWriter {
  readonly out = new ByteBuffer();
  private readonly fields: ((writer: RowWriter, finding: Finding) => void)[];
  private readonly words = new Map<string, ByteBuffer>();
  private readonly nothing: ByteBuffer;
  private readonly decimalMark: number;
  readonly isTable: boolean;
  readonly cellWriter: CellWriter;

  constructor(
    protected readonly reader: RowReader,
    readonly output: Output,
  ) {
    this.fields = output.fields.map((field) => FIELDS[field]);
    this.isTable = !isJson(output.format) && output.format !== 'text';
    this.decimalMark = output.hasDecimalCommas ? COMMA : DOT;
    this.cellWriter = new CellWriter(this.out, output);
    this.nothing = ByteBuffer.of(isJson(output.format) ? 'null' : '');
  }

  /** With no finding, the fields are left empty. @throws RecordFault, perhaps with a part of the row written. */
  abstract write(row: Row, finding?: Partial<Finding>): void;

  /** A user's text. */
  abstract string(text: string): void;

  /** One of a few words, none of which needs quotes in a table. */
  word(word: string): void {
    let spelling = this.words.get(word);
    if (!spelling) {
      spelling = ByteBuffer.of(isJson(this.output.format) ? `"${word}"` : word);
      this.words.set(word, spelling);
    }
    this.out.add(spelling);
  }

  decimal(value: number): void {
    writeNumber(this.out, value, this.decimalMark);
  }

  /** `prefixes` has what stands before each field. */
  protected writeFields(prefixes: ByteBuffer[], finding?: Partial<Finding>): void {
    for (let index = 0; index < prefixes.length; index++) {
      this.out.add(prefixes[index]);
      if (finding) this.fields[index](this, finding as Finding);
      else this.out.add(this.nothing);
    }
  }
}
