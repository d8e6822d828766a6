import { table as markdown } from '../reproduce/markdown.js';
import type { Row, Table, Target } from './suite.js';

const NUMBERS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

function cell(value: Row[string]): string {
  if (typeof value !== 'number') return value ?? '';
  return Number.isFinite(value) ? NUMBERS.format(value) : '';
}

export function isMet({ value, least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY }: Target): boolean {
  return Number.isFinite(value) && value >= least && value <= most;
}

export function targetTable(targets: readonly Target[]): Table {
  const rows = targets.map((target) => ({
    target: target.name,
    measured: target.value,
    must: target.least === undefined ? `at most ${cell(target.most)}` : `at least ${cell(target.least)}`,
    aim: target.aim,
    result: isMet(target) ? 'met' : 'MISSED',
  }));
  return { title: 'Targets', rows };
}

export function formatTable({ title, rows, notes = [] }: Table): string {
  const headings = [...new Set(rows.flatMap(Object.keys))].filter((key) => rows.some((row) => row[key] !== undefined));
  const cells = rows.map((row) => headings.map((heading) => cell(row[heading])));
  const parts = [`### ${title}`, rows.length > 0 ? markdown(headings, cells) : '', notes.join('\n')];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
