import { expect, test } from 'vitest';
import { drawChart } from '../../bench/chart.js';
import { madeUpMessages } from '../../bench/made-up.js';
import { formatTable, targetTable } from '../../bench/print.js';
import { latencies, race, timeJobs } from '../../bench/timing.js';
import { wordClassAccuracy } from '../../bench/word-classes.js';

function recorder(name, log) {
  return { name, run: (item) => log.push([name, item]) };
}

test('in a race the runners take turns, and each sees a timed item once', () => {
  const log = [];
  const items = Array.from({ length: 440 }, (_, index) => index);
  const timed = items.slice(110);
  const warmedOn = { a: new Set(), b: new Set() };
  const runner = (name) => ({
    name,
    run: (item) => (item < timed[0] ? warmedOn[name].add(item) : log.push([name, item])),
  });
  const rates = race([runner('a'), runner('b')], items, { seconds: 0.5 });
  for (const name of ['a', 'b']) {
    expect(log.filter(([each]) => each === name).map(([, item]) => item)).toEqual(timed);
    expect([...warmedOn[name]]).toEqual(items.slice(0, 110));
    expect(rates[name]).toBeGreaterThan(0);
  }
  expect(log.filter(([name], index) => index > 0 && name !== log[index - 1][0]).length).toBeGreaterThan(10);
});

test('latencies and jobs make only the calls that are timed', async () => {
  const log = [];
  latencies(recorder('a', log), ['x', 'y', 'z']);
  await timeJobs({ b: () => log.push(['b']), c: async () => log.push(['c']) }, 2);
  expect(log.flat().join('')).toBe('axayazbcbc');
});

test('a target that is missed, or was not measured, is shown as missed', () => {
  const targets = [
    { name: 'a', value: 2, least: 2 },
    { name: 'b', value: 1.999, least: 2 },
    { name: 'c', value: 13, most: 12 },
    { name: 'd', value: null, most: 12 },
  ];
  expect(targetTable(targets).rows.map(({ result }) => result)).toEqual(['met', 'MISSED', 'MISSED', 'MISSED']);
});

test('a table rounds its numbers and leaves out empty columns', () => {
  const rows = [{ name: 'a', rate: 123_456, recall: undefined }];
  expect(formatTable({ title: 'T', rows })).toBe(
    '### T\n\n| name | rate    |\n| ---- | ------- |\n| a    | 123,000 |\n',
  );
});

test("word classes are scored by place, whatever a peer's tokenizer does", () => {
  const sentences = [{ tokens: ['we', 'cannot', 'run', ':)', 'run'], tags: ['O', 'V', 'V', 'E', 'N'] }];
  const pieces = 'we/PRP can/MD not/RB run/VB run/VB'.split(' ').map((piece) => piece.split('/'));
  expect(wordClassAccuracy(sentences, 'penn', () => pieces)).toBe(75);
});

test('the chart puts faster to the right and more accurate higher, and keeps names as text', () => {
  const points = [
    { name: 'slow', rate: 100, recall: 50, isOurs: false },
    { name: 'fast', rate: 1e6, recall: 70, isOurs: true },
  ];
  const svg = drawChart(points, '<script>.csv');
  const [slow, fast] = [...svg.matchAll(/cx="(\d+)" cy="(\d+)"/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
  expect(fast.x).toBeGreaterThan(slow.x);
  expect(fast.y).toBeLessThan(slow.y);
  expect(svg).not.toContain('<script>');
});

test('made-up messages are seeded and distinct', () => {
  expect(madeUpMessages(5, 1)).toEqual(madeUpMessages(5, 1));
  expect(new Set(madeUpMessages(1000, 1)).size).toBe(1000);
});
