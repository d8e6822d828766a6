/** All that goes to standard error: one-line messages, and on a terminal a progress bar below them. */
import { printable } from '../../report/terminal.js';

/** Exit statuses. */
export const BAD_DATA = 1;
export const BAD_USAGE = 2;

const CLEAR_LINE = '\r\u001b[K';
const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const USUAL_COLUMNS = 80;

let isQuiet = false;
let isBarShown = false;
let lastDrawn = performance.now();

export function beQuiet(): void {
  isQuiet = true;
}

/** A fault. It is printed even with `--quiet`. */
export function complain(message: string): void {
  tell(`sentiwasm: ${message}`);
}

export function inform(message: string): void {
  if (!isQuiet) tell(message);
}

/** It is printed even with `--quiet`, which must never hide that something was left out. */
export function tell(line: string): void {
  clearProgress();
  process.stderr.write(`${printable(line)}\n`);
}

/**
 * Redraws the bar: at most ten times a second, unless it is news. `share` runs from 0 to 1; without one only the text is
 * shown.
 */
export function showProgress(text: string, share?: number, isNews = false): void {
  if (isQuiet || !process.stderr.isTTY || (!isNews && performance.now() - lastDrawn < REDRAW_MS)) return;
  const line = `${share === undefined ? '' : barOf(Math.min(share, 1))}${printable(text)}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || USUAL_COLUMNS) - 1));
  lastDrawn = performance.now();
  isBarShown = true;
}

function barOf(share: number): string {
  const percent = String(Math.floor(100 * share)).padStart(3);
  return `${'█'.repeat(Math.round(BAR_WIDTH * share)).padEnd(BAR_WIDTH, '░')} ${percent}% `;
}

export function clearProgress(): void {
  if (isBarShown) process.stderr.write(CLEAR_LINE);
  isBarShown = false;
}
