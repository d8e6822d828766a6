/** Draws accuracy against speed, with speed on a logarithmic axis. */
import { html } from '../src/report/html.js';

export interface Point {
  name: string;
  rate: number;
  recall: number;
  isOurs: boolean;
}

interface Box {
  x: number;
  y: number;
  width: number;
}

const [WIDTH, HEIGHT] = [760, 420];
const [LEFT, RIGHT, TOP, BOTTOM] = [60, WIDTH - 28, 68, HEIGHT - 56];
const RECALL_STEP = 5;
const LETTER_WIDTH = 7.4;
const LINE_HEIGHT = 15;
const DOT_RADIUS = 6;
const GAP = 11;
/** Far enough to clear a neighbouring dot that lies a little higher or lower. */
const ABOVE_OR_BELOW = LINE_HEIGHT + 4;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

const STYLE = `
  svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --grid: #e4e8ec; --ours: #0b62d6; font: 13px system-ui, sans-serif }
  @media (prefers-color-scheme: dark) { svg { --paper: #0d1117; --ink: #f0f6fc; --faint: #9ba3ad; --grid: #262c36; --ours: #58a6ff } }
  rect { fill: var(--paper) } line { stroke: var(--grid) } text, circle { fill: var(--faint) }
  .title { fill: var(--ink); font-size: 17px; font-weight: 600 } .ours { fill: var(--ours); font-weight: 600 }
`;

function escapeHtml(content: string): string {
  return html`${content}`.markup;
}

function steps(first: number, last: number, step: number): number[] {
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
}

function scale(ticks: readonly number[], from: number, to: number): (value: number) => number {
  return (value) => Math.round(from + ((to - from) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]));
}

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${Math.round(x)}" y="${y}" ${attributes}>${escapeHtml(content)}</text>`;
}

function overlap(first: Box, second: Box): boolean {
  const beside = first.x + first.width <= second.x || second.x + second.width <= first.x;
  return !beside && Math.abs(first.y - second.y) < LINE_HEIGHT;
}

/** The first free place for a label: right of its dot, left of it, above it or below it. */
function placeLabel(x: number, y: number, width: number, taken: readonly Box[]): Box {
  const places = [
    { x: x + GAP, y, width },
    { x: x - GAP - width, y, width },
    { x: x - width / 2, y: y - ABOVE_OR_BELOW, width },
    { x: x - width / 2, y: y + ABOVE_OR_BELOW, width },
  ].filter((place) => place.x >= LEFT && place.x + width <= WIDTH);
  return places.find((place) => !taken.some((other) => overlap(place, other))) ?? places[0];
}

function marks(points: readonly Point[], xOf: (power: number) => number, yOf: (recall: number) => number): string[] {
  const dots = points.map(({ rate, recall }) => ({ x: xOf(Math.log10(rate)), y: yOf(recall) }));
  const taken = dots.map(({ x, y }) => ({ x: x - DOT_RADIUS, y, width: 2 * DOT_RADIUS }));
  return points.flatMap(({ name, isOurs }, index) => {
    const { x, y } = dots[index];
    const label = placeLabel(x, y, name.length * LETTER_WIDTH, taken);
    taken.push(label);
    const style = isOurs ? 'class="ours"' : '';
    const share = label.x > x ? 0 : label.x + label.width < x ? 1 : 0.5;
    const anchor = `text-anchor="${['start', 'middle', 'end'][2 * share]}"`;
    const dot = `<circle cx="${x}" cy="${y}" r="${DOT_RADIUS}" ${style}/>`;
    return [dot, text(label.x + share * label.width, label.y + 4, name, `${anchor} ${style}`)];
  });
}

export function drawChart(points: readonly Point[], subtitle: string): string {
  const powers = points.map(({ rate }) => Math.log10(rate));
  const recalls = points.map(({ recall }) => recall / RECALL_STEP);
  const xTicks = steps(Math.ceil(Math.min(...powers)) - 1, Math.floor(Math.max(...powers)) + 1, 1);
  const yTicks = steps(Math.ceil(Math.min(...recalls)) - 1, Math.floor(Math.max(...recalls)) + 1, 1).map(
    (tick) => tick * RECALL_STEP,
  );
  const [xOf, yOf] = [scale(xTicks, LEFT, RIGHT), scale(yTicks, BOTTOM, TOP)];
  const summary = points.map(
    ({ name, rate, recall }) => `${name}: ${recall.toFixed(1)}% at ${COMPACT.format(rate)} a second`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" height="${HEIGHT}" role="img">`,
    `<title>Accuracy against speed</title><desc>${escapeHtml(summary.join('; '))}</desc><style>${STYLE}</style>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" rx="8"/>`,
    text(LEFT, 28, 'Accuracy against speed', 'class="title"'),
    text(LEFT, 48, subtitle),
    ...xTicks.flatMap((power) => [
      `<line x1="${xOf(power)}" x2="${xOf(power)}" y1="${TOP}" y2="${BOTTOM}"/>`,
      text(xOf(power), BOTTOM + 20, COMPACT.format(10 ** power), 'text-anchor="middle"'),
    ]),
    ...yTicks.flatMap((recall) => [
      `<line x1="${LEFT}" x2="${RIGHT}" y1="${yOf(recall)}" y2="${yOf(recall)}"/>`,
      text(LEFT - 8, yOf(recall) + 4, String(recall), 'text-anchor="end"'),
    ]),
    text((LEFT + RIGHT) / 2, HEIGHT - 14, 'messages a second, one thread (log scale)', 'text-anchor="middle"'),
    text(-(TOP + BOTTOM) / 2, 20, 'macro recall, %', 'text-anchor="middle" transform="rotate(-90)"'),
    ...marks(points, xOf, yOf),
    '</svg>\n',
  ].join('\n');
}
