import { expect, test } from 'vitest';
import { DAY, type DateOrder, HOUR, MINUTE } from '../../../src/records/times.js';
import { Times } from '../../../src/report/findings/times.js';
import { keptRow } from '../rows.js';

function timesOf(cells: string[], order?: DateOrder, groupOf?: (index: number) => string): Times {
  const times = new Times('date', order);
  for (const [index, time] of cells.entries()) times.add(keptRow({ time, line: index + 2, group: groupOf?.(index) }));
  return times;
}

const spread = (count: number, length: number) =>
  Array.from({ length: count }, (_, index) => new Date(Date.UTC(2024, 0, 3) + (index * length) / count).toISOString());
const namesOf = (times: Times) => times.history?.periods.map(({ name }) => name);

test.each([
  [1000, 30 * MINUTE, 'minute', '2024-01-03 00:00'],
  [1000, 5 * HOUR, '10 minutes', '2024-01-03 00:00'],
  [1000, 2 * DAY, 'hour', '2024-01-03 00:00'],
  [5000, 8 * DAY, 'day', '2024-01-03'],
  [1000, 200 * DAY, 'week', '2024-01-01'],
  [1000, 1000 * DAY, 'month', '2024-01'],
  [200, 1000 * DAY, 'quarter', '2024 Q1'],
  [5000, 20_000 * DAY, 'year', '2024'],
  [12, 6 * DAY, 'day', '2024-01-03'],
])('%i rows in %i ms are shown by %s, and none is lost', (count, length, step, first) => {
  const { history } = timesOf(spread(count, length), 'dmy');
  expect([history?.step.name, history?.periods[0].name]).toEqual([step, first]);
  expect(history?.periods.reduce((sum, { shares }) => sum + shares.rowCount, 0)).toBe(count);
});

test('bare dates are not shown by the hour', () => {
  expect(namesOf(timesOf(Array(900).fill(['2024-01-03', '2024-01-02']).flat()))).toEqual(['2024-01-02', '2024-01-03']);
});

test('one date that exists in only one order settles the order for those before it', () => {
  expect(namesOf(timesOf(['12/04/2024', '13/04/2024']))).toEqual(['2024-04-12', '2024-04-13']);
  expect(namesOf(timesOf(['04/12/2024', '04/13/2024']))).toEqual(['2024-04-12', '2024-04-13']);
});

test.each([
  [['03/03/2024', '03/04/2024'], '"03/04/2024" on line 3 may be 2024-04-03 or 2024-03-04'],
  [['13/04/2024', '04/14/2024'], '"13/04/2024" on line 2 has the day first, but "04/14/2024" on line 3 the month'],
  [['', 'soon'], 'no row has a date or a time; "soon" on line 3 is not one'],
])('%j gets no history', (cells, message) => {
  const times = timesOf(cells);
  expect(times.problem?.message).toBe(`in "date", ${message}`);
  expect(times.history).toBeUndefined();
});

test('rows with no readable time are counted', () => {
  expect(timesOf(['2024-01-02', '', 'n/a', 'x']).leftOut).toEqual([
    '1 row with no time',
    '2 rows whose time cannot be read, such as "n/a" on line 4',
  ]);
});

test('only a few groups get histories of their own', () => {
  const byGroup = (count: number) => timesOf(spread(100, DAY), 'dmy', (index) => `${index % count}`).history?.byGroup;
  expect([byGroup(12)?.size, byGroup(13)?.size]).toEqual([12, 0]);
});
