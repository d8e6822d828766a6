import { describe, expect, it } from 'vitest';
import type { Example } from '../../../src/base/labels.js';
import { PartsReader } from '../../../src/base/parts.js';
import { createRow } from '../../../src/core/feature-row.js';
import { Features } from '../../../src/recipes/sentiklue/features.js';
import { scan } from '../../../src/text/tokens.js';
import { privacyOf } from '../../../src/train/recipes/frequencies.js';
import { packBag, packDictionary } from '../../../src/train/recipes/sentiklue/vocabulary.js';
import type { WordList } from '../../../src/train/recipes/sentiklue/word-lists.js';

const LISTS: WordList[] = [
  { name: 'narrow', kind: 'words', positive: ['good'], negative: ['bad'] },
  { name: 'wide', kind: 'words', positive: ['good', 'very'], negative: [] },
  { name: 'emoticons', kind: 'emoticons', positive: [':)'], negative: [':('] },
];
const COLUMNS = 'narrow+ narrow- wide+ wide- face+ face- not_narrow+ not_narrow- not_wide+ not_wide-'.split(' ');
const VOCABULARY = ['a', 'b', 'c', 'd'];
const CORPUS: Example[] = ['a b c d', 'a b', 'not a b c d', 'not a b', 'b a'].map((text) => ({
  text,
  label: 'neutral',
}));

/** The features of a text, by name. */
async function featuresOf(text: string, { negates = true, minimumFrequency = 1, bigrams = true } = {}) {
  const dictionary = packDictionary(VOCABULARY, LISTS, negates);
  const bag = packBag(CORPUS, dictionary, minimumFrequency, bigrams, privacyOf({ keepRareWords: true })) as Record<
    string,
    Int32Array
  >;
  const features = await Features.open(new PartsReader({ dictionary, bag, hasContext: false }));
  const row = createRow(features.shape.denseCount);
  for (const message of ['not good a b :(', text]) {
    const tokens = scan(message);
    features.extract(tokens, 0, tokens.count, row);
  }

  const words = new TextDecoder().decode(dictionary.words as Uint8Array).split('\n');
  const unigrams = [...bag.terms].map((term) => (term & 1 ? 'not_' : '') + words[term >> 1]);
  const names = [
    ...unigrams,
    ...[...bag.firsts].map((first, pair) => `${unigrams[first]} ${unigrams[bag.seconds[pair]]}`),
  ];
  return {
    counts: Object.fromEntries([...row.dense].flatMap((count, column) => (count ? [[COLUMNS[column], count]] : []))),
    bag: [...row.indices.subarray(0, row.count)].map((feature) => names[feature]).sort(),
  };
}

describe('word list counts', () => {
  it.each([
    ['GOOD good bad', { 'narrow+': 2, 'narrow-': 1, 'wide+': 2 }],
    ['not bad', { 'not_narrow-': 1 }],
    ['isn’t x x x bad', { 'not_narrow-': 1 }],
    ['not x x x x bad', { 'narrow-': 1 }],
    ['not bad bad', { 'not_narrow-': 1, 'narrow-': 1 }],
    ['not very good', { 'not_narrow+': 1, 'not_wide+': 1, 'wide+': 1 }],
    ["not bad , don't bad", { 'not_narrow-': 2 }],
    ['never bad', { 'narrow-': 1 }],
    ['not :((( 😊', { 'face+': 1, 'face-': 1 }],
  ])('of %j', async (text, counts) => {
    expect((await featuresOf(text)).counts).toEqual(counts);
  });

  it('ignore the markers when negation is left out', async () => {
    expect(await featuresOf('not bad a', { negates: false })).toEqual({ counts: { 'narrow-': 1 }, bag: ['a'] });
  });
});

describe('the bag of words', () => {
  it('holds each known word and bigram once', async () => {
    expect((await featuresOf('A b a b zebra')).bag).toEqual(['a', 'a b', 'b']);
  });

  it('has no bigram across an unknown word', async () => {
    expect((await featuresOf('a zebra b')).bag).toEqual(['a', 'b']);
  });

  it('marks the three tokens after a negation', async () => {
    expect((await featuresOf('not a b c d', { bigrams: false })).bag).toEqual(['d', 'not', 'not_a', 'not_b', 'not_c']);
  });

  it('drops what occurs in too few messages', async () => {
    expect((await featuresOf('a b c d', { minimumFrequency: 3 })).bag).toEqual(['a', 'b']);
  });
});
