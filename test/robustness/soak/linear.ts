import assert from 'node:assert/strict';
import { RECIPES } from '../../../src/base/shipped.js';
import { load, loadTagger, tokenize } from '../../../src/index.js';
import { MAX_TEXT_LENGTH } from '../../../src/text/limits.js';
import { filledWith, UNITS } from '../texts.js';
import { cpuSeconds, peakMegabytes } from './usage.js';

type Call = (text: string) => unknown;

/** One text is timed against this many that are as long together. Linear time makes them equal; quadratic, 16 to 1. */
const PIECES = 16;
const MOST_RATIO = 4;
/** The shorter comes first, so that a quadratic call fails before it takes hours. */
const LENGTHS = [MAX_TEXT_LENGTH / PIECES, MAX_TEXT_LENGTH];
/** A collection or a compilation can only add time, so a ratio that is too high is tried again and the best times kept. */
const MOST_TRIES = 5;

async function calls(): Promise<Map<string, Call>> {
  const tagger = await loadTagger();
  const viterbi = await loadTagger('tagger', { decoder: 'viterbi' });
  const all = new Map<string, Call>([
    ['tokenize', tokenize],
    ['tag', (text) => tagger.tag(text)],
    ['tag with viterbi', (text) => viterbi.tag(text)],
  ]);
  for (const recipe of RECIPES) {
    const each = await load(recipe);
    all.set(`${recipe} classify`, (text) => each.classify(text));
    all.set(`${recipe} classifyPhrase`, (text) => each.classifyPhrase(text, text.length >> 1, (text.length >> 1) + 9));
  }
  // `explain` is the same code for every recipe, and the others would take half an hour.
  const model = await load();
  all.set('default explain', (text) => model.explain(text));
  all.set('default classifySentences', (text) => model.classifySentences(text));
  all.set('default opinions', (text) => model.opinions(text));
  const withList = model.withLexicon({ 'a a a a a a a b': 1, lol: 2, '😀': -1 });
  all.set('classify with a word list', (text) => withList.classify(text));
  all.set('opinions with a word list', (text) => withList.opinions(text));
  return all;
}

/** The results are kept until the end, so that many short texts leave the collector as much as one long one. */
function secondsFor(call: Call, texts: string[]): number {
  const start = cpuSeconds();
  texts.map((text) => call(text));
  return cpuSeconds() - start;
}

interface Timing {
  unit: string;
  length: number;
  seconds: number;
  ratio: number;
}

function compare(call: Call, unit: string, length: number): Timing {
  // No two texts are equal, since a word that a cache has kept would cost next to nothing.
  let trimmed = 0;
  // The copy is flat. A repeated string is a rope, and the call would be timed while the engine joins it.
  const textOf = (size: number): string => structuredClone(filledWith(unit, size - trimmed++));
  let [apart, seconds] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let tries = 0; tries < MOST_TRIES && !(seconds / apart <= MOST_RATIO); tries++) {
    // The first call on a new kind of text pays for compiling, which must not flatter the long one.
    call(textOf(length / PIECES));
    const pieces = Array.from({ length: PIECES }, () => textOf(length / PIECES));
    apart = Math.min(apart, secondsFor(call, pieces));
    seconds = Math.min(seconds, secondsFor(call, [textOf(length)]));
  }
  return { unit, length, seconds, ratio: seconds / apart };
}

/** The timing at the greatest length, or at the first that is not linear. */
function climb(call: Call, unit: string): Timing {
  const [shorter, longest] = LENGTHS;
  const first = compare(call, unit, shorter);
  return first.ratio > MOST_RATIO ? first : compare(call, unit, longest);
}

function describe({ unit, length, seconds, ratio }: Timing): string {
  return `${JSON.stringify(unit)} (${seconds.toFixed(3)} s for ${length / 1024} KiB, ratio ${ratio.toFixed(1)})`;
}

/** Tokenizes, and searches the rest of the text from every 16th token: a mild case of the usual mistake. */
function plantedQuadratic(text: string): unknown {
  return tokenize(text).filter(({ start }, index) => index % 16 === 0 && text.includes('\0', start));
}

export async function linear(): Promise<void> {
  const planted = climb(plantedQuadratic, 'a ');
  assert.ok(planted.ratio > MOST_RATIO, `the check missed a planted quadratic: ${describe(planted)}`);
  console.log(`a planted quadratic is caught: ${describe(planted)}`);

  const faults: string[] = [];
  for (const [name, call] of await calls()) {
    const timings = UNITS.map((unit) => climb(call, unit));
    const worstBy = (measure: 'seconds' | 'ratio'): string =>
      describe(timings.reduce((worst, timing) => (timing[measure] > worst[measure] ? timing : worst)));
    console.log(`${name}: slowest ${worstBy('seconds')}; least linear ${worstBy('ratio')}`);
    faults.push(...timings.filter(({ ratio }) => ratio > MOST_RATIO).map((timing) => `${name}: ${describe(timing)}`));
  }
  console.log(`peak ${peakMegabytes()} MB`);
  assert.deepEqual(faults, []);
}
