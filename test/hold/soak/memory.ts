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
 * Reads the memory after each step, and fails if its floor rises. One reading may stand out: a cache may be full, or
 * the engine may still hold the last model.
 */
async function checkFlat(subject: string, step: () => unknown): Promise<void> {
  const readings: number[] = [];
  while (readings.length < READINGS) {
    await step();
    readings.push(await liveMegabytes());
  }
  console.log(`${subject}: ${readings.map((each) => each.toFixed(1)).join(' ')} MB live, peak ${peakMegabytes()} MB`);
  const growth = Math.min(...readings.slice(READINGS / 2)) - Math.min(...readings.slice(0, READINGS / 2));
  assert.ok(growth < MOST_GROWTH_MEGABYTES, `${subject}: memory grew by ${growth} MB`);
}

export async function newWords(): Promise<void> {
  for (const [name, count] of Object.entries(MESSAGES)) {
    const read = await open(name);
    let number = 0;
    await checkFlat(`${name}, ${count} messages`, () => {
      for (const end = number + count / READINGS; number < end; number++) read(messageWithNewWord(number));
    });
  }
}

export async function loads(): Promise<void> {
  for (const name of Object.keys(MESSAGES)) {
    await checkFlat(`${name}, ${LOADS_OF_EACH} loads`, async () => {
      for (let count = 0; count < LOADS_OF_EACH / READINGS; count++) (await open(name))('Loving it :)');
    });
  }
}
