import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from '../../src/threads/turns.js';

test('jobs run in order and within the bound; one that fails or is aborted keeps no turn', async () => {
  const turns = new Turns(1);
  const controller = new AbortController();
  const events: string[] = [];
  const take = (name: string, signal = new AbortController().signal) =>
    turns.take(signal, async () => {
      events.push(`${name} begins`);
      await turn();
      events.push(`${name} ends`);
      if (name === 'a') throw new Error('failed');
    });
  const jobs = [take('a'), take('b', controller.signal), take('c')];
  controller.abort();
  expect((await Promise.allSettled(jobs)).map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
  await take('d');
  expect(events).toEqual(['a begins', 'a ends', 'c begins', 'c ends', 'd begins', 'd ends']);
});
