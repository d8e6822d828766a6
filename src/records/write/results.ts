/** What a command adds to a row, and how it is spelt. */
import { CLASS_COUNT, LABELS, NEGATIVE, NEUTRAL, POSITIVE, VERDICT_LENGTH } from '../../base/labels.js';
import { DOT, HYPHEN, ZERO } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { type Format, isJson } from '../layout/layout.js';

/** The fields that `probabilities` fills, and the one that `tokens` does. */
export const CLASSIFY_FIELDS = ['sentiment', 'score', ...LABELS.map((label) => `p_${label}`)];
export const TOKENS_FIELD = 'tokens';

/** The results of a block's rows, by index. */
export interface Results {
  /** Three for each row. */
  probabilities?: Float64Array;
  /** Appends a JSON list, as it is or as a table's cell. */
  writeTokens?(index: number, out: ByteBuffer, isInCell: boolean): void;
  /** A row for people to read; text output has it in place of the fields. */
  display?(index: number): string;
}

const SCALE = 10_000;
const FOUR_ZEROS = 0x30303030;
const LONGEST_NUMBER = '-0.0000'.length;

/** The index in `LABELS` of the label that `toResult` gives. */
export function labelAt(probabilities: Float64Array, index: number): number {
  const at = VERDICT_LENGTH * index;
  const polar = probabilities[at + POSITIVE] >= probabilities[at + NEGATIVE] ? POSITIVE : NEGATIVE;
  return probabilities[at + NEUTRAL] >= probabilities[at + polar] ? NEUTRAL : polar;
}

/** Writes a number whose size is below 10, with four decimals. */
export function writeNumber(out: ByteBuffer, value: number): void {
  const steps = (Math.abs(value) * SCALE + 0.5) | 0;
  out.reserve(LONGEST_NUMBER);
  out.bytes[out.length] = HYPHEN;
  // The sign is kept or overwritten with no branch, since it cannot be foreseen.
  const at = out.length + (Number(value < 0) & Number(steps > 0));
  const whole = (steps / SCALE) | 0;
  const high = ((steps / 100) | 0) - 100 * whole;
  out.bytes[at] = ZERO + whole;
  out.bytes[at + 1] = DOT;
  out.view.setInt32(at + 2, FOUR_ZEROS | twoDigits(high) | (twoDigits(steps % 100) << 16), true);
  out.length = at + LONGEST_NUMBER - 1;
}

function twoDigits(number: number): number {
  const tens = (number / 10) | 0;
  return tens | ((number - 10 * tens) << 8);
}

export class ResultWriter {
  private readonly prefixes: ByteBuffer[];
  /** The first field for each label, with the prefix of the second. */
  private readonly labels: ByteBuffer[];
  private readonly noResults: ByteBuffer;
  private readonly isInCell: boolean;

  constructor(
    private readonly out: ByteBuffer,
    /** What stands before each field. */
    prefixes: string[],
    format: Format,
  ) {
    const [quote, nothing] = isJson(format) ? ['"', 'null'] : ['', ''];
    this.prefixes = prefixes.map(ByteBuffer.of);
    this.labels = LABELS.map((label) => ByteBuffer.of(prefixes[0] + quote + label + quote + prefixes[1]));
    this.noResults = ByteBuffer.of(prefixes.map((prefix) => prefix + nothing).join(''));
    this.isInCell = format === 'csv' || format === 'tsv';
  }

  /** With no results, the fields are left empty. */
  write(results: Results | undefined, index: number): void {
    if (!results) this.out.add(this.noResults);
    if (results?.probabilities) this.writeSentiment(results.probabilities, index);
    if (!results?.writeTokens) return;
    this.out.add(this.prefixes[this.prefixes.length - 1]);
    results.writeTokens(index, this.out, this.isInCell);
  }

  private writeSentiment(probabilities: Float64Array, index: number): void {
    const { out } = this;
    const at = VERDICT_LENGTH * index;
    out.add(this.labels[labelAt(probabilities, index)]);
    writeNumber(out, probabilities[at + POSITIVE] - probabilities[at + NEGATIVE]);
    for (let label = 0; label < CLASS_COUNT; label++) {
      out.add(this.prefixes[2 + label]);
      writeNumber(out, probabilities[at + label]);
    }
  }
}
