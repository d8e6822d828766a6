import { DataError } from '../base/errors.js';
import type { Example } from '../base/labels.js';
import { describeOverlong, MAX_TEXT_LENGTH } from '../text/limits.js';
import { describeFault, type Fault, quoted } from './faults.js';
import { isNumberCode, type LabelCodes, labelMeanings, spellingKey, suggestLabelCodes } from './label-names.js';
import type { Layout } from './layout/layout.js';
import type { Records } from './open.js';
import { parseBlock, type TextRow } from './rows.js';

const MOST_CODES_LISTED = 10;

/** An example that knows where it came from. */
export interface PlacedExample extends Example {
  file: string;
  line: number;
}

/** Until its label's meaning is settled, an example has the label's spelling. */
type Unlabelled = Omit<PlacedExample, 'label'> & { label: string };

/** Gathers labelled rows from files. What a code such as 0 means is settled only when all of them are read. */
export class ExampleReader {
  /** How many rows had no text, and so were left out. */
  emptyCount = 0;
  blankCount = 0;
  private readonly rows: Unlabelled[] = [];
  /** The `spellingKey` of each spelling met. */
  private readonly keys = new Map<string, string>();

  constructor(
    /** Is told of each bad record, with its place. It throws to stop the reading. */
    private readonly onFault: (fault: string) => void,
    private readonly codes?: LabelCodes,
  ) {}

  async read({ layout, blocks }: Records): Promise<void> {
    for await (const block of blocks) {
      const { rows, faults, blankCount } = parseBlock(block, layout);
      this.blankCount += blankCount;
      for (const row of rows) this.take(row, layout, faults);
      faults.sort((one, other) => one.line - other.line);
      for (const fault of faults) this.onFault(describeFault(layout.name, fault));
    }
  }

  finish(): PlacedExample[] {
    const keys = new Set(this.keys.values());
    const meanings = labelMeanings(keys, this.codes);
    if (!this.codes) this.refuseAmbiguousCodes(keys, meanings);
    return this.rows.filter((row): row is PlacedExample => {
      const label = meanings.get(row.label);
      if (label) row.label = label;
      else this.onFault(describeFault(row.file, { line: row.line, message: unknownLabel(row.label) }));
      return label !== undefined;
    });
  }

  private take({ text, line, label: spelling, phrase }: TextRow, { name: file }: Layout, faults: Fault[]): void {
    if (text.trim() === '') this.emptyCount++;
    else if (text.length > MAX_TEXT_LENGTH) faults.push({ line, message: describeOverlong(text) });
    else {
      const label = this.keys.get(spelling) ?? spellingKey(spelling);
      this.keys.set(spelling, label);
      if (label === '') faults.push({ line, message: 'the row has no label' });
      else this.rows.push(phrase ? { text, label, file, line, ...phrase } : { text, label, file, line });
    }
  }

  /** Skipping would not do here: it is the whole file that is unclear. A stray number among words is only a bad row. */
  private refuseAmbiguousCodes(keys: Set<string>, meanings: LabelCodes): void {
    const coded = this.rows.filter(({ label }) => !meanings.has(label) && isNumberCode(label));
    if (coded.length === 0 || (coded.length === 1 && this.rows.length > 1)) return;
    const codes = [...keys]
      .filter(isNumberCode)
      .map(Number)
      .sort((one, other) => one - other);
    const listed = codes.slice(0, MOST_CODES_LISTED);
    const message =
      `the labels are codes (${listed.join(', ')}${codes.length > listed.length ? ', …' : ''}) that could mean ` +
      `several things; say which, such as --labels ${suggestLabelCodes(codes).split(',', MOST_CODES_LISTED).join()}`;
    throw new DataError(describeFault(coded[0].file, { line: coded[0].line, message }));
  }
}

function unknownLabel(key: string): string {
  return `unknown label ${quoted(key)}; use positive, neutral or negative, or give its meaning with --labels`;
}
