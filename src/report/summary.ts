import type { AnnotatedBlock } from '../annotate/annotate.js';
import { LABELS } from '../base/labels.js';
import type { Records } from '../records/index.js';
import { listed } from '../records/layout/columns.js';
import { counted, grouped, points } from './numbers.js';
import { MESSAGES } from './units.js';

/** What a run has done so far. */
export class Tally {
  rowCount = 0;
  emptyCount = 0;
  foreignCount = 0;
  lackingCount = 0;
  skippedCount = 0;
  overlongCount = 0;
  blankCount = 0;
  guardedCount = 0;
  readonly counts = LABELS.map(() => 0);

  constructor(readonly unit = MESSAGES) {}

  add(block: Omit<AnnotatedBlock, 'bytes'>): void {
    this.rowCount += block.rowCount;
    this.emptyCount += block.emptyCount;
    this.foreignCount += block.foreignCount;
    this.lackingCount += block.lackingCount;
    this.blankCount += block.blankCount;
    this.guardedCount += block.guardedCount;
    this.skippedCount += block.faults.length;
    this.overlongCount += block.overlong.length;
    for (const [label, count] of block.counts.entries()) this.counts[label] += count;
  }

  get labelledCount(): number {
    return this.counts.reduce((sum, count) => sum + count);
  }

  /** The rows that have no result, and why. */
  get exceptions(): string[] {
    return [
      this.lackingCount > 0 && `${grouped(this.lackingCount)} ${this.unit.lacking}`,
      this.foreignCount > 0 && `${grouped(this.foreignCount)} not in English`,
      this.emptyCount > 0 && `${grouped(this.emptyCount)} with no text`,
      this.overlongCount > 0 && `${grouped(this.overlongCount)} too long`,
      this.skippedCount > 0 && `${counted(this.skippedCount, 'bad record')} skipped`,
      this.blankCount > 0 && `${counted(this.blankCount, 'blank row')} passed over`,
    ].filter((part) => part !== false);
  }

  /** The exceptions, and what was changed in the output. */
  get remarks(): string[] {
    const guarded = `${counted(this.guardedCount, 'cell')} guarded with ' against running as a formula`;
    return this.guardedCount > 0 ? [...this.exceptions, guarded] : this.exceptions;
  }

  /** "1,200 rows: 41.0% positive, 38.5% neutral, 20.5% negative; 3 with no text" */
  describe(): string {
    const total = this.labelledCount;
    const { noun, labels } = this.unit;
    const size = counted(this.rowCount, 'row') + (noun === 'message' ? '' : `, ${counted(total, noun)}`);
    const shares = labels.map((label) => `${points(this.counts[LABELS.indexOf(label)] / total)}% ${label}`);
    return [size + (total > 0 ? `: ${shares.join(', ')}` : ''), ...this.remarks].join('; ');
  }
}

const FORMAT_NAMES = {
  csv: 'CSV',
  tsv: 'TSV',
  xlsx: 'a workbook',
  jsonl: 'JSON Lines',
  json: 'JSON',
  text: 'one message a line',
};
const DELIMITER_NAMES: Record<string, string> = { ';': ' with semicolons', '|': ' with bars' };

/** How a file is read: 'CSV with semicolons, text in "Review", labels in "gold"'. */
export function describeLayout({ layout, columns }: Records): string {
  const { format, delimiter, text, label, phrase, target } = layout;
  const texts = text.filter((column) => columns.includes(column)).map(({ name }) => name);
  return [
    FORMAT_NAMES[format] + (DELIMITER_NAMES[delimiter] ?? ''),
    format !== 'text' && texts.length > 0 && `text in ${listed(texts, ' or else ')}`,
    label && `labels in ${listed([label.name])}`,
    phrase && 'phrases from "start" to "end"',
    target && 'targets from "from" to "to"',
  ]
    .filter(Boolean)
    .join(', ');
}
