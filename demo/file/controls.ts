/** The controls that say how a file is read and summed up. Each stands for an option of the command line. */
import type { ReadOptions } from '../../src/records/index.js';
import type { Choice } from '../../src/records/layout/layout.js';
import type { FindingsOptions } from '../../src/report/findings/findings.js';
import { byId } from '../dom.js';

const HEADER_LINES = 20;

/** From the outside in: a change to one may change what the later ones offer. */
const OPTIONS = ['encoding', 'format', 'sheet', 'records', 'header', 'column', 'groupBy', 'timeColumn', 'dateOrder'];
/** A table keeps its columns under another header or encoding, and one column's use does not bear on another's. */
const STANDALONE = ['encoding', 'header', 'column', 'groupBy'];
const SUMMARY_COLUMNS = ['groupBy', 'timeColumn'];

const FIXED_CHOICES: Record<string, Choice[]> = {
  encoding: ['windows-1252', 'utf-16le', 'utf-16be'].map((value) => ({ name: value, value })),
  format: [
    { name: 'a table', value: 'csv' },
    { name: 'one message a line', value: 'text' },
  ],
  header: [
    { name: 'none', value: 'none' },
    ...Array.from({ length: HEADER_LINES }, (_, index) => ({ name: `line ${index + 1}`, value: `${index + 1}` })),
  ],
};

const ADVICE: Record<string, string> = {
  encoding: "Choose its encoding above; Excel's plain CSV is windows-1252.",
  sheet: 'Choose the sheet above.',
  records: 'Choose the list of records above.',
  header: 'Choose the header above.',
  column: 'Choose the column above, or say that there is no header.',
  groupBy: 'Choose another column to group by above.',
  timeColumn: 'Choose another time column above.',
};

function control(option: string): HTMLSelectElement {
  return byId(`file-${option.replace('headerLine', 'header')}`);
}

/** What the visitor has chosen stays chosen. A control with nothing to choose from is hidden. */
export function offer(option: string, choices: Choice[]): void {
  const select = control(option);
  const { value } = select;
  const labelOf = ({ name }: Choice, index: number): string =>
    name && choices.filter((other) => other.name === name).length === 1
      ? name
      : `${name || '(no name)'}, column ${index + 1}`;
  select.replaceChildren(
    new Option(SUMMARY_COLUMNS.includes(option) ? 'none' : 'automatic', ''),
    ...choices.map((choice, index) => new Option(labelOf(choice, index), choice.value)),
  );
  select.value = choices.some((choice) => choice.value === value) ? value : '';
  (select.parentElement as HTMLElement).hidden =
    choices.length < (['sheet', ...SUMMARY_COLUMNS].includes(option) ? 2 : 1);
  if (option === 'column') for (const other of SUMMARY_COLUMNS) offer(other, choices);
}

/** Forgets the choices from `first` on. A single-byte encoding accepts any file, so one left chosen would garble the next. */
export function resetControls(first = 0): void {
  for (const option of OPTIONS.slice(first)) {
    control(option).value = '';
    offer(option, FIXED_CHOICES[option] ?? []);
  }
}

export function chosenOptions(): Partial<ReadOptions> & FindingsOptions {
  const { header, ...others } = Object.fromEntries(
    OPTIONS.map((option) => [option, control(option).value || undefined]),
  );
  return { ...others, header: header !== 'none', headerLine: Number(header) || undefined };
}

/** Points the visitor to the control that settles an option, and returns the words for that. */
export function askFor(option: string): string {
  const select = control(option);
  select.focus({ preventScroll: true });
  return ADVICE[select.id.replace('file-', '')];
}

export function watchControls(onChange: () => void): void {
  for (const [index, option] of OPTIONS.entries()) {
    control(option).addEventListener('change', () => {
      if (!STANDALONE.includes(option)) resetControls(index + 1);
      onChange();
    });
  }
}
