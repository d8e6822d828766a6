import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTime } from '../../src/records/times.js';

test.each([
  ['2024-03-04T10:30:00Z', '2024-03-04T10:30'],
  ['2024-03-04T10:30:59.123456+05:30', '2024-03-04T05:00'],
  ['2015-02-24 19:35:52 -0800', '2015-02-25T03:35'],
  ['2024-03-04 10:30:00+01', '2024-03-04T09:30'],
  ['2024-03-04 10:30:00 UTC', '2024-03-04T10:30'],
  [' 2024/3/4 ', '2024-03-04T00:00'],
  ['2024-03', '2024-03-01T00:00'],
  ['2024', '2024-01-01T00:00'],
  ['20240304', '2024-03-04T00:00'],
  ['20240304T103000Z', '2024-03-04T10:30'],
  ['1709548200', '2024-03-04T10:30'],
  ['1709548200.0', '2024-03-04T10:30'],
  ['1709548200000', '2024-03-04T10:30'],
  ['1709548200000000', '2024-03-04T10:30'],
  ['Mon Mar 04 10:30:00 +0000 2024', '2024-03-04T10:30'],
  ['Mon Apr 06 22:19:45 PDT 2009', '2009-04-07T05:19'],
  ['Mon, 4 Mar 2024 10:30:00 GMT', '2024-03-04T10:30'],
  ['4-Mar-24', '2024-03-04T00:00'],
  ['September 4th, 2024 12:05 AM', '2024-09-04T00:05'],
  ['45355.4375', '2024-03-04T10:30'],
  ['45355,4375', '2024-03-04T10:30'],
  ['04.03.2024 10:30', '2024-03-04T10:30'],
  ['4/3/24 1:30 pm', '2024-03-04T13:30'],
])('%s', (cell, expected) => {
  expect(new Date(parseTime(cell, 'dmy') as number).toISOString().slice(0, 16)).toBe(expected);
});

test.each([
  '',
  'yesterday',
  '2023-02-29',
  '2024-13-01',
  '2024-03-04 25:00',
  '0001-01-01',
  '1900-01-01',
  '1970-01-01T00:00:00Z',
  '10:30:00',
  '17',
  '570306133677760513',
  '4 Marble 2024',
  '2024-03-04 10:30 CEST',
])('%j is no time', (cell) => {
  expect(parseTime(cell, 'dmy')).toBeUndefined();
});

test('the order of day and month is the one given', () => {
  expect(parseTime('03/04/2024', 'mdy')).toBe(Date.UTC(2024, 2, 4));
  expect(parseTime('25/04/2024', 'mdy')).toBeUndefined();
});

test('what JavaScript writes is read back to the minute', async () => {
  const dates = fc.date({ min: new Date('1971'), max: new Date('2199'), noInvalidDate: true });
  const property = fc.property(dates, (date) => {
    const minute = Math.floor(date.getTime() / 60_000) * 60_000;
    expect([date.toISOString(), date.toUTCString()].map((cell) => parseTime(cell, 'mdy'))).toEqual([minute, minute]);
  });
  await fc.assert(property, { seed: 1 });
});
