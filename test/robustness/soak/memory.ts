import assert from 'node:assert/strict';
import { load, loadTagger } from '../../../src/index.js';
import { messageWithNewWord } from '../texts.js';
import { liveMegabytes, peakMegabytes } from './usage.js';

const MESSAGES = { default: 50e6, sentiklue: 3e6, sentistorm: 2e6, tagger: 3e6 };
const LOADS_OF_EACH = 250;
const READINGS = 10;
const MOST_GROWTH_MEGABYTES = 2;

async function open(name: string): Promise<(text: string) => unknown> {
  if (name === 'tagger') {
    const tagger = await loadTagger();
    return (text) => tagger.tag(text);
  }
  const model = await load(name);
  return (text) => model.classify(text);
}

/**
 * Reads the memory after each step, and says whether its floor stayed level. One reading may stand out, as when a
 * cache is full or the engine still holds the last model, but a leak lifts them all.
 */
async function isFlat(subject: string, step: () => unknown): Promise<boolean> {
  const readings: number[] = [];
  while (readings.length < READINGS) {
    await step();
    readings.push(await liveMegabytes());
  }
  console.log(`${subject}: ${readings.map((each) => each.toFixed(1)).join(' ')} MB live, peak ${peakMegabytes()} MB`);
  const growth = Math.min(...readings.slice(READINGS / 2)) - Math.min(...readings.slice(0, READINGS / 2));
  return growth < MOST_GROWTH_MEGABYTES;
}

function staysFlatOnNewWords(name: string, count: number, read: (text: string) => unknown): Promise<boolean> {
  let number = 0;
  return isFlat(`${name}, ${count} messages`, () => {
    for (const end = number + count / READINGS; number < end; number++) read(messageWithNewWord(number));
  });
}

function staysFlatOnLoads(name: string, loadOne: () => unknown): Promise<boolean> {
  return isFlat(`${name}, ${LOADS_OF_EACH} loads`, async () => {
    for (let count = 0; count < LOADS_OF_EACH / READINGS; count++) await loadOne();
  });
}

/** Runs a check on something that puts what it should drop into `kept`. */
async function expectLeak(check: (kept: unknown[]) => Promise<boolean>): Promise<void> {
  const kept: unknown[] = [];
  assert.equal(await check(kept), false, 'the check missed a planted leak');
  kept.length = 0;
}

export async function newWords(): Promise<void> {
  await expectLeak((kept) => staysFlatOnNewWords('a planted leak of 8 bytes a message', 1e6, () => kept.push(0)));
  for (const [name, count] of Object.entries(MESSAGES)) {
    assert.ok(await staysFlatOnNewWords(name, count, await open(name)), `${name} leaks`);
  }
}

export async function loads(): Promise<void> {
  await expectLeak((kept) =>
    staysFlatOnLoads('a planted leak of one WASM page', () => kept.push(new WebAssembly.Memory({ initial: 1 }))),
  );
  for (const name of Object.keys(MESSAGES)) {
    assert.ok(await staysFlatOnLoads(name, async () => (await open(name))('Loving it :)')), `${name} leaks`);
  }
}
