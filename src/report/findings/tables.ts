/** The findings as tables of text cells, header first, and as the lines that a terminal gets. */
import type { Label } from '../../base/labels.js';
import { grouped, points } from '../numbers.js';
import type { Table } from '../score-tables.js';
import { textTable } from '../terminal.js';
import type { Unit } from '../units.js';
import type { Findings } from './findings.js';
import type { Groups } from './groups.js';
import type { Shares, Slice } from './shares.js';
import { SIDES, type Side, type Things } from './things.js';

const LISTED_GROUPS = 20;
const LISTED_THINGS = 8;
const GROUPS_WITH_THINGS = 8;
const LISTED_THINGS_OF_GROUP = 4;
const LONGEST_NAME = 24;

export const VERBS: Record<Side, string> = { positive: 'praised', negative: 'blamed' };

export function shownName(group: string): string {
  return group || '(empty)';
}

/** "38.1–43.9" */
export function spellInterval(shares: Shares, label: Label): string {
  return shares
    .intervalOf(label)
    .map((share) => points(share))
    .join('–');
}

/** The counts that are worth a column. */
export function countColumns({ noun }: Unit, slices: Slice[]): [title: string, count: (shares: Shares) => number][] {
  const columns: ReturnType<typeof countColumns> = [['rows', ({ rowCount }) => rowCount]];
  if (slices.some(({ shares }) => shares.foreignCount > 0)) columns.push(['not English', (one) => one.foreignCount]);
  if (noun !== 'message') columns.push([`${noun}s`, ({ total }) => total]);
  return columns;
}

function sliceTable(title: string, slices: Slice[], unit: Unit): Table {
  const counts = countColumns(unit, slices);
  const rows = slices.map(({ name, shares }) => [
    shortened(shownName(name)),
    ...counts.map(([, count]) => grouped(count(shares))),
    ...unit.labels.flatMap((label) =>
      shares.total > 0 ? [`${points(shares.of(label))}%`, spellInterval(shares, label)] : ['', ''],
    ),
  ]);
  const header = [shortened(title), ...counts.map(([name]) => name), ...unit.labels.flatMap((one) => [one, '95% CI'])];
  return [header, ...rows];
}

function shortened(name: string): string {
  const characters = [...name];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join('')}…` : name;
}

function thingLines(things: Things, count: number, group?: string): string[] {
  return SIDES.flatMap((side) => {
    const top = things
      .top(side, count, group)
      .map(({ name, counts }) => `${shortened(name)} (${grouped(counts[side])})`);
    return top.length > 0 ? `${group === undefined ? 'Most' : ' '} ${VERBS[side]}: ${top.join(', ')}` : [];
  });
}

function groupThingLines(things: Things, groups: Groups): string[] {
  return groups.largest(GROUPS_WITH_THINGS).flatMap(({ name }) => {
    const lines = thingLines(things, LISTED_THINGS_OF_GROUP, name);
    return lines.length > 0 ? [`${groups.column}: ${shortened(shownName(name))}`, ...lines] : [];
  });
}

/** Each paragraph comes after an empty line. A line may hold the user's text as it is. */
export function findingLines({ unit, things, groups, times }: Findings): string[] {
  const tableLines = (title: string, slices: Slice[]): string[] =>
    slices.length > 0
      ? textTable(sliceTable(title, slices, unit))
          .trimEnd()
          .split('\n')
      : [];
  const history = times?.history;
  const paragraphs = [
    things && [...thingLines(things, LISTED_THINGS), things.caveat],
    groups && [...tableLines(groups.column, groups.listed(LISTED_GROUPS)), groups.caveat],
    things && groups && groupThingLines(things, groups),
    history && tableLines(`${history.step.name} (UTC)`, history.periods),
  ];
  return paragraphs
    .map((lines = []) => lines.filter((line) => line !== undefined))
    .flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}
