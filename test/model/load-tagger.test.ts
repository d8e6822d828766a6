import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { DataError, load, loadTagger, UsageError } from '../../src/index.js';
import { decodeParts, encodeParts } from '../../src/model/format.js';
import { TAGS } from '../../src/tagger/tags.js';

const bytes = new Uint8Array(readFileSync('models/tagger.swm'));
const WORDS = "RT @you : Sooo Zed's #cats ate 42 things !! :)".split(' ');

function altered(change) {
  const parts = decodeParts(new Uint8Array(bytes));
  change(parts.tagger);
  return encodeParts(parts);
}

test('the shipped tagger comes back byte for byte, and is within its size budget', async () => {
  expect(Buffer.compare((await loadTagger()).toBytes(), bytes)).toBe(0);
  expect(gzipSync(bytes).length).toBeLessThan(600_000);
});

test('taggers and sentiment models are told apart', async () => {
  await expect(loadTagger('sentiklue')).rejects.toThrow('sentiklue: this is a sentiment model');
  await expect(load(bytes)).rejects.toThrow('this is a part-of-speech tagger');
});

test.each([{ decoder: 'beam' }, { decode: 'viterbi' }, 'viterbi', null])('refuses the options %j', async (options) => {
  await expect(loadTagger('tagger', options)).rejects.toThrow(UsageError);
});

test.each([
  ['weights.columns', ({ weights }) => weights.columns.fill(75, 0, 1)],
  ['weights.keys', ({ weights }) => weights.keys.fill(0, 0, 1)],
  ['weights.columns', ({ weights }) => weights.sizes.fill(200, 0, 1)],
  ['weights.scale', ({ weights }) => Object.assign(weights, { scale: 2 })],
  ['dictionary.words.count', ({ dictionary }) => Object.assign(dictionary.words, { count: 2 ** 30 })],
  ['dictionary.groupings.0.groups', ({ dictionary }) => dictionary.groupings[0].groups.fill(60_000, 0, 1)],
  ['dictionary.groupings.3.offsets', ({ dictionary }) => dictionary.groupings[3].offsets.fill(0, 0, 50)],
])('names the damaged part %s', async (name, change) => {
  const error = await loadTagger(altered(change)).catch((cause) => cause);
  expect(error).toBeInstanceOf(DataError);
  expect(error.message).toContain(`"tagger.${name}"`);
});

test.each(['greedy', 'viterbi'])('%s decoding gives tags with any weights and word lists', async (decoder) => {
  const random = new Random(1);
  const noise = (array) => array.set(array.map(() => random.below(256)));
  const changes = [
    ({ weights }) => [weights.values, weights.transitions].map(noise),
    ({ weights }) => [weights.values.fill(-128), weights.transitions.fill(-128)],
    ({ weights }) => [weights.values.fill(127), weights.columns.fill(74)],
    ({ dictionary, vocabulary }) => [dictionary.words.lines, vocabulary.lines].map(noise),
    ({ dictionary, vocabulary }) => [dictionary.words.lines.fill(10), vocabulary.lines.fill(97)],
  ];
  for (const change of changes) {
    const file = altered((tagger) => [change(tagger), Object.assign(tagger.weights, { scale: 1 / 8 })]);
    const tags = (await loadTagger(file, { decoder })).tagTokens(WORDS);
    expect(tags.filter((tag) => TAGS.includes(tag))).toHaveLength(WORDS.length);
  }
});
