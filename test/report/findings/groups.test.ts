import { expect, test } from 'vitest';
import { Frequent } from '../../../src/report/findings/frequent.js';
import { Groups } from '../../../src/report/findings/groups.js';
import { Shares } from '../../../src/report/findings/shares.js';
import { keptRow } from '../rows.js';

const row = (group: string, ...labels: string[]) => keptRow({ group, findings: labels.map((label) => ({ label })) });

test("the interval is Wilson's, and a row's findings are one observation", () => {
  const [single, double] = [new Shares(), new Shares()];
  for (let index = 0; index < 100; index++) {
    const label = index < 20 ? 'negative' : 'positive';
    single.add(row('', label));
    double.add(row('', label, label));
  }
  expect(single.intervalOf('negative').map((share) => share.toFixed(4))).toEqual(['0.1334', '0.2888']);
  expect(double.intervalOf('negative')).toEqual(single.intervalOf('negative'));
});

test('the largest groups are listed, the most negative first, and then the rest as one', () => {
  const groups = new Groups('airline');
  for (const name of 'aaabbcd') groups.add(row(name, name === 'a' ? 'positive' : 'negative'));
  expect(groups.listed(2).map(({ name, shares }) => [name, shares.rowCount, shares.of('negative')])).toEqual([
    ['b', 2, 1],
    ['a', 3, 0],
    ['(2 more)', 2, 1],
  ]);
  expect(groups.caveat).toBeUndefined();
});

test('with endless groups, a large one is found however late it starts, and every row is counted', () => {
  const groups = new Groups('user');
  for (let index = 0; index < 60_000; index++)
    groups.add(row(index > 50_000 && index % 100 === 0 ? 'late' : `user ${index}`, 'negative'));
  expect(groups.listed(1).map(({ name, shares }) => [name, shares.rowCount])).toEqual([
    ['late', 99],
    ['(the rest)', 59_901],
  ]);
  expect(groups.caveat).toContain('over 20,000 groups');
});

test('a table of frequent keys stays within its size, and its counts within the stated error', () => {
  const table = new Frequent(50, (key) => ({ key, count: 0 }));
  const truth = new Map<string, number>();
  for (let index = 1; index <= 20_000; index++) {
    const key = index % 3 ? `rare ${index % 997}` : `common ${Math.floor(index / 4000)}`;
    truth.set(key, (truth.get(key) ?? 0) + 1);
    table.count(key).count++;
    if (index % 100 === 0) expect(table.values.length).toBeLessThanOrEqual(50);
  }
  const kept = new Map(table.values.map(({ key, count }) => [key, count]));
  for (const [key, count] of truth) expect(count - (kept.get(key) ?? 0)).toBeLessThanOrEqual(table.mostMissed);
  expect(table.mostMissed).toBeLessThan(1000);
});
