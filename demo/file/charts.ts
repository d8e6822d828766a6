import { LABELS } from '../../src/base/labels.js';
import type { Result } from '../../src/index.js';
import { byId, element, withAmount } from '../dom.js';
import { percent, signed, whole } from '../format.js';
import { bar, toneOf } from '../widgets.js';

/** An odd number, so that one bin is centred on 0. */
const BIN_COUNT = 21;
const BIN_WIDTH = 2 / BIN_COUNT;
/** Scores nearer to 0 than this are drawn in the neutral colour. */
const NEUTRAL_REACH = 0.3;

/** The share of each label and a histogram of the scores, over all results. */
export class Charts {
  private total = 0;
  private readonly counts = { positive: 0, neutral: 0, negative: 0 };
  private readonly bins = new Array<number>(BIN_COUNT).fill(0);

  add({ label, score }: Result): void {
    this.total++;
    this.counts[label]++;
    this.bins[Math.min(Math.floor((score + 1) / BIN_WIDTH), BIN_COUNT - 1)]++;
  }

  draw(): void {
    const bars = LABELS.map((label) => {
      const share = this.counts[label] / Math.max(this.total, 1);
      return bar(label, `${whole(this.counts[label])} · ${percent(share)}`, share, label);
    });
    byId('shares').replaceChildren(...bars);
    this.drawHistogram();
  }

  private drawHistogram(): void {
    const tallest = Math.max(1, ...this.bins);
    const columns = this.bins.map((count, bin) => {
      const middle = (bin + 0.5) * BIN_WIDTH - 1;
      const column = element('div', Math.abs(middle) < NEUTRAL_REACH ? 'neutral' : toneOf(middle));
      column.title = `${whole(count)} near ${signed(middle)}`;
      return withAmount(column, count / tallest);
    });
    const histogram = byId('histogram');
    histogram.replaceChildren(...columns);
    histogram.setAttribute('aria-label', `Results by score: ${columns.map(({ title }) => title).join(', ')}`);
  }
}
