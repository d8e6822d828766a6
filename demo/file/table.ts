import { LABELS } from '../../src/base/labels.js';
import type { Label, Result } from '../../src/index.js';
import { byId, element, fillSegments, setAvailable } from '../dom.js';
import { signed, whole } from '../format.js';
import { pill } from '../widgets.js';

interface Row {
  text: string;
  label: Label;
  score: number;
}

const FILTERS = ['all', ...LABELS] as const;
const PAGE_ROWS = 10;
const LONGEST_SHOWN_TEXT = 400;
/** The charts and the download have every row; the table keeps this many of each filter. */
const MOST_KEPT_ROWS = 100_000;

function rowElement({ text, label, score }: Row): HTMLElement {
  const shown = text.length > LONGEST_SHOWN_TEXT ? `${text.slice(0, LONGEST_SHOWN_TEXT)}…` : text;
  const cells = [element('bdi', '', shown), pill(label), signed(score)];
  return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
}

/** The rows, a page at a time. */
export class RowTable {
  private readonly kept: Record<Label | 'all', Row[]> = { all: [], positive: [], neutral: [], negative: [] };
  private filter: Label | 'all' = 'all';
  private first = 0;
  private readonly seen = { all: 0, positive: 0, neutral: 0, negative: 0 };

  constructor() {
    fillSegments(byId('filter'), FILTERS, (filter) => {
      this.filter = filter;
      this.turnTo(0);
    });
    byId('previous').onclick = () => this.turnTo(this.first - PAGE_ROWS);
    byId('next').onclick = () => this.turnTo(this.first + PAGE_ROWS);
  }

  add(text: string, { label, score }: Result): void {
    const row = { text, label, score };
    for (const filter of ['all', label] as const) {
      if (this.seen[filter]++ < MOST_KEPT_ROWS) this.kept[filter].push(row);
    }
  }

  draw(): void {
    const rows = this.kept[this.filter];
    const end = Math.min(this.first + PAGE_ROWS, rows.length);
    const range = `${whole(this.first + 1)}–${whole(end)} of ${rows.length === this.seen[this.filter] ? '' : 'the first '}`;
    byId('rows').replaceChildren(...rows.slice(this.first, end).map(rowElement));
    byId('page-status').textContent = rows.length > 0 ? range + whole(rows.length) : 'No rows';
    setAvailable(byId('previous'), this.first > 0);
    setAvailable(byId('next'), end < rows.length);
  }

  private turnTo(first: number): void {
    if (first === 0 || (first > 0 && first < this.kept[this.filter].length)) this.first = first;
    this.draw();
  }
}
