import type { Calibration } from '../train/index.js';
import { type Html, html } from './html.js';
import { points } from './numbers.js';

const SIDE = 300;
const MARGIN = { left: 48, top: 14, right: 18, bottom: 42 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const RADIUS = { least: 2.5, most: 14 };

function x(share: number): number {
  return Math.round(MARGIN.left + SIDE * share);
}

function y(share: number): number {
  return Math.round(MARGIN.top + SIDE * (1 - share));
}

/** How often the model is right against how sure it is. A dot's area shows its share of the examples. */
export function calibrationPlot({ bins }: Calibration): Html {
  const grid = TICKS.map(
    (tick) => html`<path d="M${x(0)} ${y(tick)}H${x(1)}M${x(tick)} ${y(0)}V${y(1)}" stroke="var(--line)"/>
<text x="${x(tick)}" y="${y(0) + 16}" text-anchor="middle">${points(tick, 0)}%</text>
<text x="${x(0) - 5}" y="${y(tick) + 4}" text-anchor="end">${points(tick, 0)}%</text>`,
  );
  const dots = bins.map(({ confidence, accuracy, share }) => {
    const radius = Math.max(RADIUS.least, RADIUS.most * Math.sqrt(share)).toFixed(1);
    const title = `${points(confidence)}% sure, ${points(accuracy)}% right; ${points(share)}% of the examples`;
    return html`<circle cx="${x(confidence)}" cy="${y(accuracy)}" r="${radius}"><title>${title}</title></circle>`;
  });
  const line = bins.map(({ confidence, accuracy }) => `${x(confidence)},${y(accuracy)}`).join(' ');
  return html`<svg viewBox="0 0 ${x(1) + MARGIN.right} ${y(0) + MARGIN.bottom}" role="img" aria-label="Calibration plot">${grid}
<path d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" stroke="var(--faint)" stroke-dasharray="4 4"/>
<polyline points="${line}" fill="none" stroke="rgb(var(--positive))" stroke-width="1.5"/>
<g fill="rgb(var(--positive))">${dots}</g>
<text x="${x(0.5)}" y="${y(0) + 36}" text-anchor="middle">probability of the predicted label</text>
<text transform="translate(10 ${y(0.5)}) rotate(-90)" text-anchor="middle">share that is right</text></svg>`;
}
