import assert from 'node:assert/strict';
import { RECIPES } from '../../../src/base/shipped.js';
import { load, loadTagger, tokenize } from '../../../src/index.js';
import { MAX_TEXT_LENGTH } from '../../../src/text/scanner.js';
import { filledWith, UNITS } from '../texts.js';
import { cpuSeconds, peakMegabytes } from './usage.js';

type Call = (text: string) => unknown;

/** Each step makes the text four times as long: linear time grows 4 times, quadratic time 16 times. */
const STEP = 4;
const MOST_GROWTH = 10;
const FIRST_LENGTH = MAX_TEXT_LENGTH / STEP ** 4;
/** Below this, a step shows mostly when a million tokens outgrow the collector's young generation. */
const SHORTEST_SECONDS = 0.05;

async function calls(): Promise<Map<string, Call>> {
  const tagger = await loadTagger();
  const viterbi = await loadTagger('tagger', { decoder: 'viterbi' });
  const all = new Map<string, Call>([
    ['tokenize', tokenize],
    ['tag', (text) => tagger.tag(text)],
    ['tag with viterbi', (text) => viterbi.tag(text)],
  ]);
  for (const recipe of RECIPES) {
    const model = await load(recipe);
    all.set(`${recipe} classify`, (text) => model.classify(text));
    all.set(`${recipe} classifyPhrase`, (text) => model.classifyPhrase(text, text.length / 2, text.length / 2 + 9));
  }
  const withList = (await load()).withLexicon({ 'a a a a a a a b': 1, lol: 2, '😀': -1 });
  all.set('classify with a word list', (text) => withList.classify(text));
  for (const recipe of RECIPES) {
    const model = await load(recipe);
    all.set(`${recipe} explain`, (text) => model.explain(text));
  }
  return all;
}

function secondsFor(call: Call, text: string): number {
  const start = cpuSeconds();
  call(text);
  return cpuSeconds() - start;
}

/** Lengthens the text up to the limit, or until a call has taken `patience` seconds. */
function climb(call: Call, unit: string, patience: number): { length: number; seconds: number; growth: number } {
  let length = FIRST_LENGTH;
  let seconds = secondsFor(call, filledWith(unit, length));
  let growth: number;
  do {
    const before = Math.max(seconds, SHORTEST_SECONDS);
    length *= STEP;
    seconds = secondsFor(call, filledWith(unit, length));
    // A collection or a compilation can slow one call down, but not two.
    if (seconds > MOST_GROWTH * before) seconds = secondsFor(call, filledWith(unit, length));
    growth = seconds / before;
  } while (length < MAX_TEXT_LENGTH && seconds < patience && growth <= MOST_GROWTH);
  return { length, seconds, growth };
}

export async function linear(patience = Number.POSITIVE_INFINITY): Promise<void> {
  const faults: string[] = [];
  for (const [name, call] of await calls()) {
    const runs = UNITS.map((unit) => ({ unit: JSON.stringify(unit), ...climb(call, unit, patience) }));
    const describe = (run: (typeof runs)[number]): string =>
      `${run.unit}, ${run.seconds.toFixed(2)} s for ${run.length / 1024} KiB (${run.growth.toFixed(1)} times a quarter)`;
    const slowest = runs.reduce((one, other) =>
      other.seconds / other.length > one.seconds / one.length ? other : one,
    );
    const whole = runs.filter(({ length }) => length === MAX_TEXT_LENGTH).length;
    console.log(`${name}: ${whole} of ${runs.length} reached 1 MiB; slowest ${describe(slowest)}`);
    faults.push(...runs.filter(({ growth }) => growth > MOST_GROWTH).map((run) => `${name}: ${describe(run)}`));
  }
  console.log(`peak ${peakMegabytes()} MB`);
  assert.deepEqual(faults, []);
}
