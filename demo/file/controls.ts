/** The controls that say how a file is read. Each stands for one of the reader's options. */
import type { ReadOptions } from '../../src/records/index.js';
import type { Choice } from '../../src/records/layout/layout.js';
import { byId } from '../dom.js';

const HEADER_LINES = 20;

/** From the outside in: a change to one may change what the later ones offer. */
const OPTIONS = ['encoding', 'format', 'sheet', 'records', 'header', 'column'];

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
    new Option('automatic', ''),
    ...choices.map((choice, index) => new Option(labelOf(choice, index), choice.value)),
  );
  select.value = choices.some((choice) => choice.value === value) ? value : '';
  (select.parentElement as HTMLElement).hidden = choices.length < (option === 'sheet' ? 2 : 1);
}

/** Forgets the choices from `first` on. A single-byte encoding accepts any file, so one left chosen would garble the next. */
export function resetControls(first = 0): void {
  for (const option of OPTIONS.slice(first)) {
    control(option).value = '';
    offer(option, FIXED_CHOICES[option] ?? []);
  }
}

export function chosenOptions(): Partial<ReadOptions> {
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
      // A table keeps its columns under another header or encoding.
      if (option !== 'header' && option !== 'encoding') resetControls(index + 1);
      onChange();
    });
  }
}
