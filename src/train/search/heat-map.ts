import { UsageError } from '../../base/errors.js';
import { METRICS } from '../metrics/scores.js';
import type { Tuning, TuningPoint } from './tune.js';

const CELL_WIDTH = 48;
const CELL_HEIGHT = 28;
const LEFT_MARGIN = 84;
const MARGIN = 16;
const TITLE_HEIGHT = 28;
const AXIS_HEIGHT = 48;
const NARROWEST = 420;

/** Scores further than this below the best share the palest colour, so that the plateau shows its shape. */
const WIDEST_RANGE = 0.15;
const PALEST = 96;
const DARKEST = 28;
const WHITE_TEXT_BELOW = 52;

function text(x: number, y: number, content: string, attributes = 'text-anchor="middle"'): string {
  return `<text x="${x}" y="${y}" dy="0.35em" ${attributes}>${content}</text>`;
}

function tick(value: number): string {
  const power = Math.log2(value);
  return Number.isInteger(power) ? `2<tspan dy="-5" font-size="9">${power}</tspan>` : `${Number(value.toPrecision(2))}`;
}

function cell(x: number, y: number, score: number, lightness: number, isBest: boolean): string {
  const outline = isBest ? 'stroke="#e8590c" stroke-width="2"' : '';
  const size = `width="${CELL_WIDTH - 2}" height="${CELL_HEIGHT - 2}"`;
  const ink = `text-anchor="middle" fill="${lightness < WHITE_TEXT_BELOW ? '#fff' : '#000'}"`;
  return (
    `<rect x="${x + 1}" y="${y + 1}" ${size} fill="hsl(212,65%,${lightness.toFixed(1)}%)" ${outline}/>` +
    text(x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2, (100 * score).toFixed(1), ink)
  );
}

interface Panel {
  shapes: string[];
  width: number;
  bottom: number;
}

/** One stage's grid: costs across and gammas down. */
function panel(title: string, points: TuningPoint[], best: TuningPoint, top: number): Panel {
  const costs = [...new Set(points.map(({ cost }) => cost))];
  const gammas = [...new Set(points.map(({ gamma }) => gamma))];
  const x = (column: number): number => LEFT_MARGIN + column * CELL_WIDTH;
  const y = (row: number): number => top + TITLE_HEIGHT + row * CELL_HEIGHT;
  const scores = points.map(({ score }) => score);
  const highest = Math.max(...scores);
  const range = Math.min(WIDEST_RANGE, highest - Math.min(...scores)) || WIDEST_RANGE;
  const cells = points.map(({ cost, gamma, score }) => {
    const lightness = DARKEST + (PALEST - DARKEST) * Math.min(1, (highest - score) / range);
    const isBest = cost === best.cost && gamma === best.gamma;
    return cell(x(costs.indexOf(cost)), y(gammas.indexOf(gamma)), score, lightness, isBest);
  });
  const shapes = [
    text(MARGIN, top + TITLE_HEIGHT / 2, title, 'font-weight="bold"'),
    ...cells,
    ...costs.map((cost, column) => text(x(column + 0.5), y(gammas.length + 0.5), tick(cost))),
    text(x(costs.length / 2), y(gammas.length + 1.1), 'C'),
    ...gammas.flatMap((gamma, row) => (gamma ? text(x(-0.15), y(row + 0.5), tick(gamma), 'text-anchor="end"') : [])),
    ...(best.gamma ? [text(MARGIN, y(gammas.length / 2), 'γ')] : []),
  ];
  return { shapes, width: x(costs.length) + MARGIN, bottom: y(gammas.length) + AXIS_HEIGHT };
}

/** Draws a search's scores as an SVG image, one panel a stage, with the best point outlined. */
export function heatMap(tuning: Tuning): string {
  if (!METRICS.includes(tuning?.metric)) throw new UsageError('a heat map is drawn from the result of tune()');
  const panels: Panel[] = [];
  for (const stage of ['coarse', 'fine']) {
    const points = tuning.points.filter((point) => point.stage === stage);
    const title = `Cross-validated ${tuning.metric} (%), ${stage} grid`;
    if (points.length > 0) panels.push(panel(title, points, tuning.best, panels.at(-1)?.bottom ?? MARGIN / 2));
  }
  const width = Math.max(NARROWEST, ...panels.map((each) => each.width));
  const height = panels.at(-1)?.bottom;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"` +
      ' role="img" font-family="sans-serif" font-size="12">',
    '<title>Grid search</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...panels.flatMap(({ shapes }) => shapes),
    '</svg>\n',
  ].join('\n');
}
