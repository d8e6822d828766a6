import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Reports } from '../../../src/services/storm/reports.js';
import { scratchFolder } from '../support.js';
import { startComponent } from './mock-storm.js';

const NEXT = { command: 'next', id: '' };
const file = join(scratchFolder(), 'messages.csv');
writeFileSync(file, 'user,text\nann,one\nbob,two\ncy,three\n');

const tuplesOf = (emits: { tuple: unknown }[]) => emits.map(({ tuple }) => tuple);

test('the spout bounds what is open, replays what fails, and reports when all is acknowledged', async () => {
  const conf = { 'topology.max.spout.pending': 2, 'sentiwasm.report': true };
  const { exchange } = await startComponent(['storm', 'spout', file, '--batch', '1'], {}, conf);
  expect(await exchange({ command: 'activate', id: '' })).toEqual([]);
  const [first, second, ...more] = await exchange(NEXT);
  expect(tuplesOf([first, second, ...more])).toEqual([
    [2, 'one'],
    [3, 'two'],
  ]);
  expect(await exchange(NEXT)).toEqual([]);

  await exchange({ command: 'fail', id: first.id });
  await exchange({ command: 'ack', id: second.id });
  const [replayed, third] = await exchange(NEXT);
  expect([replayed, third.tuple]).toEqual([first, [4, 'three']]);
  await exchange({ command: 'ack', id: third.id });
  expect(await exchange(NEXT)).toEqual([]);

  await exchange({ command: 'ack', id: first.id });
  const reports = new Reports();
  reports.read((await exchange(NEXT))[0].msg);
  expect([reports.isDone, reports.summary()]).toMatchObject([true, { acknowledged: 3, replays: 1 }]);
});

test('tasks share the batches out, over several passes', async () => {
  const emitted = [];
  for (const taskid of [9, 10]) {
    const context = { taskid, componentid: 'dataset', 'task->component': { 1: 'other', 9: 'dataset', 10: 'dataset' } };
    const { exchange } = await startComponent(['storm', 'spout', file, '--batch', '4', '--repeat', '2'], context);
    emitted.push(...tuplesOf(await exchange(NEXT)));
  }
  expect(emitted).toEqual([
    [
      [2, 3, 4, 2],
      ['one', 'two', 'three', 'one'],
    ],
    [
      [3, 4],
      ['two', 'three'],
    ],
  ]);
});
