/** Shares over time. Positions across are percentages, so the chart fits any width and its text keeps its size. */
import type { Label } from '../../base/labels.js';
import { type Html, html } from '../html.js';
import { counted, points } from '../numbers.js';
import type { Unit } from '../units.js';
import { nameOfPeriod } from './steps.js';
import type { Period } from './timeline.js';
import type { History } from './times.js';

const TOP = 8;
const VOLUME = { gap: 10, height: 26 };
const AXIS_HEIGHT = 20;
const GRIDS = [
  [0, 0.1, 0.2, 0.3, 0.4, 0.5],
  [0, 0.25, 0.5, 0.75, 1],
];

const LARGE = { height: 200, mostTicks: 6 };
const SMALL = { height: 110, mostTicks: 3 };

/** Where there is no neutral, one line says all. */
export function chartedLabels({ labels }: Unit): Label[] {
  return labels.includes('neutral') ? ['positive', 'negative'] : ['negative'];
}

class Frame {
  readonly first: number;
  readonly length: number;
  readonly bottom: number;

  constructor(
    { periods }: History,
    private readonly height: number,
    /** The share at the top. */
    private readonly ceiling: number,
  ) {
    this.first = periods[0].number;
    this.length = periods[periods.length - 1].number - this.first + 1;
    this.bottom = TOP + height + VOLUME.gap + VOLUME.height;
  }

  /** The middle of a period. */
  x(period: number): string {
    return this.width(period - this.first + 0.5);
  }

  width(periods: number): string {
    return `${points(periods / this.length, 2)}%`;
  }

  y(share: number): number {
    return Math.round(TOP + this.height * (1 - share / this.ceiling));
  }
}

/** The chart of all rows, or a small one of a group. Those of the groups have the same axes. */
export function timeChart(history: History, unit: Unit, group?: string): Html {
  const { height, mostTicks } = group === undefined ? LARGE : SMALL;
  const periods = group === undefined ? history.periods : (history.byGroup.get(group) ?? []);
  const judged = periods.filter(({ shares }) => shares.total > 0);
  const labels = chartedLabels(unit);
  const alike = group === undefined ? periods : [...history.byGroup.values()].flat();
  const highest = Math.max(
    ...alike.flatMap(({ shares }) => labels.map((label) => (shares.total > 0 ? shares.intervalOf(label)[1] : 0))),
  );
  const levels = GRIDS[highest <= 0.5 ? 0 : 1];
  const frame = new Frame(history, height, levels[levels.length - 1]);
  const grid = levels.map(
    (share) => html`<line class="grid" x2="100%" y1="${frame.y(share)}" y2="${frame.y(share)}"/>
<text x="-6" y="${frame.y(share) + 4}" text-anchor="end">${points(share, 0)}%</text>`,
  );
  const lines = labels.map((label) => html`<g class="${label}">${shareLine(frame, judged, label)}</g>`);
  return html`<div class="chart"><svg height="${frame.bottom + AXIS_HEIGHT}" role="img"
aria-label="The ${labels.join(' and ')} share by ${history.step.name}">${grid}${lines}${volumeBars(frame, judged, unit)}
${ticks(frame, history, mostTicks)}</svg></div>`;
}

/** The line breaks at a period with no findings. */
function shareLine(frame: Frame, periods: Period[], label: Label): Html[] {
  return periods.map(({ number, shares }, index) => {
    const [x, y] = [frame.x(number), frame.y(shares.of(label))];
    const [low, high] = shares.intervalOf(label).map((share) => frame.y(share));
    const from = periods[index - 1]?.number === number - 1 ? periods[index - 1] : periods[index];
    return html`<line class="interval" x1="${x}" x2="${x}" y1="${low}" y2="${high}"/>
<line x1="${frame.x(from.number)}" y1="${frame.y(from.shares.of(label))}" x2="${x}" y2="${y}"/><circle cx="${x}" cy="${y}" r="3"/>`;
  });
}

/** Each with a clear column above it, which tells the period's figures when it is pointed at. */
function volumeBars(frame: Frame, periods: Period[], { noun, labels }: Unit): Html[] {
  const most = Math.max(...periods.map(({ shares }) => shares.total));
  return periods.map(({ number, name, shares }) => {
    const height = Math.ceil((VOLUME.height * shares.total) / most);
    const figures = labels.map((label) => `${points(shares.of(label))}% ${label}`).join(', ');
    return html`<rect class="volume" x="${frame.x(number - 0.35)}" width="${frame.width(0.7)}" y="${frame.bottom - height}" height="${height}"/>
<rect class="period" x="${frame.x(number - 0.5)}" width="${frame.width(1)}" height="${frame.bottom}"><title>${name}: ${counted(shares.total, noun)}, ${figures}</title></rect>`;
  });
}

/** A narrow screen hides every other one. The year, or the whole date of an hour, is left to the chart's caption. */
function ticks(frame: Frame, { step }: History, most: number): Html[] {
  const stride = Math.ceil(frame.length / most);
  return Array.from({ length: Math.ceil(frame.length / stride) }, (_, index) => {
    const period = frame.first + index * stride;
    const name = nameOfPeriod(step, period).replace(/^\d+-(\d\d)-(\d\d)/, (_, month, day) => shortDate(month, day));
    return html`<text class="${index % 2 === 1 && most > SMALL.mostTicks ? 'minor' : ''}" x="${frame.x(period)}" y="${frame.bottom + 16}" text-anchor="middle">${name}</text>`;
  });
}

function shortDate(month: string, day: string): string {
  return `${Number(day)} ${'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')[Number(month) - 1]}`;
}
