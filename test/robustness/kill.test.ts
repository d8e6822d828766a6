import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { load } from '../../src/index.js';
import { scratch } from '../cli/command.js';
import { corpus } from '../train/corpus.js';

const { folder, path, read, run, start, write } = scratch();

/** Loaded before the command line, this kills it when it has written half of its first output. */
const KILL_IN_MID_WRITE = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
fs.writeFileSync = (descriptor, bytes) => {
  fs.writeSync(descriptor, bytes, 0, bytes.length >> 1);
  process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
`;

test('a kill while train writes leaves the old file whole, and the next run replaces it', async () => {
  const lines = corpus(40).map((example) => `${JSON.stringify(example)}\n`);
  write('rows.jsonl', lines.join(''));
  write('kill.mjs', KILL_IN_MID_WRITE);
  write('mine.swm', 'old');
  const command = 'train rows.jsonl --recipe sentiklue --out mine.swm';
  const env = { ...process.env, NODE_OPTIONS: `--import ${pathToFileURL(path('kill.mjs'))}` };
  expect(run(command, { env }).status).not.toBe(0);
  expect([read('mine.swm'), draftBytes('mine.swm') > 0]).toEqual(['old', true]);

  expect(run(command).status).toBe(0);
  expect((await load(readFileSync(path('mine.swm')))).classify('the zorp').label).toBe('positive');
});

test('a kill while classify writes leaves the old file whole', async () => {
  write('labelled.txt', 'old');
  const child = start('classify --input-format text --out labelled.txt');
  await new Promise((done) => child.stdin.write('I love it\n'.repeat(20_000), done));
  await vi.waitFor(() => expect(draftBytes('labelled.txt')).toBeGreaterThan(0), { timeout: 60_000 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(read('labelled.txt')).toBe('old');
});

function draftBytes(name) {
  const draft = readdirSync(folder).find((file) => file.startsWith(`.${name}.`));
  return draft ? statSync(path(draft)).size : 0;
}
