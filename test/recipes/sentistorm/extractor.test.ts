import { describe, expect, test } from 'vitest';
import { shippableLexica } from '../../../models/build/lexica.js';
import { english } from '../../../models/build/sentistorm/language.js';
import { PartsReader } from '../../../src/base/parts.js';
import { createRow } from '../../../src/core/feature-row.js';
import { createLexicon } from '../../../src/lexicon/lexicon.js';
import { packLexica } from '../../../src/lexicon/pack.js';
import { Extractor } from '../../../src/recipes/sentistorm/extractor.js';
import { CAPACITY, Lexemes } from '../../../src/recipes/sentistorm/lexemes.js';
import { TAGS } from '../../../src/tagger/tags.js';
import { MENTION, WORD } from '../../../src/text/kinds.js';
import { scan } from '../../../src/text/tokens.js';
import { privacyOf } from '../../../src/train/recipes/frequencies.js';
import { readTagger } from '../../../src/train/recipes/sentistorm/options.js';
import { packVocabulary, termReader } from '../../../src/train/recipes/sentistorm/vocabulary.js';

const TABLE_4_8 = [
  "@user1/@ @user2/@ Oh/! my/D God/^ I/O just/R watched/V Michael's/Z comeback/N !/, you/O remember/V him/O from/P the/D 90/$ s/G ?/, ?/, yeah/! ;)/E #michaelcomeback/#",
  '@user1/@ @user2/@ Oh/! my/D God/^ I/O just/R watched/V it/O again/R !/, ;)/E #michaelcomeback/#',
  '@user3/@ I/O love/V him/O too/R !/, ;)/E #michaelcomeback/#',
];

const fixed = { language: english(), tagger: (await readTagger()).tagger };
const lexemes = await Lexemes.open(new PartsReader(fixed));

function readTagged(into, message) {
  const pairs = message.split(' ').map((pair) => [pair.slice(0, -2), pair.at(-1)]);
  const words = pairs.map(([word]) => word);
  const kinds = pairs.map(([, tag]) => (tag === '@' ? MENTION : WORD));
  into.readWords(words, kinds).tags.set(pairs.map(([, tag]) => TAGS.indexOf(tag)));
  return into;
}

const vocabulary = packVocabulary(
  TABLE_4_8.map((text) => ({ text })),
  ({ text }) => termReader(readTagged(lexemes, text))(),
  privacyOf({ keepRareWords: true }),
);
const partsWith = (lexica, tf = 'log') => ({
  ...fixed,
  ...vocabulary,
  lexica: packLexica(lexica),
  countsTags: true,
  tf,
});
const open = (lexica, tf?) => Extractor.open(new PartsReader(partsWith(lexica, tf)));
const rounded = (value) => Number(value.toFixed(4));

function describeRow(extractor, write) {
  const row = createRow(extractor.shape.denseCount);
  write(row);
  const terms = [...row.indices.subarray(0, row.count)].map((term, at) => [
    extractor.terms.word(term),
    rounded(row.values[at]),
  ]);
  return { dense: [...row.dense].map(rounded), terms: Object.fromEntries(terms) };
}

function featuresOf(extractor, message) {
  readTagged(extractor.lexemes, message);
  return describeRow(extractor, (row) => extractor.writeRow(row));
}

describe('the worked examples of the thesis', async () => {
  const extractor = await open(await shippableLexica('afinn-111'));

  // The thesis's stemmer makes michael'#n of the possessive.
  test('table 4.9: the terms and their document frequencies', () => {
    const frequencies = [...vocabulary.frequencies].map((frequency, term) => [extractor.terms.word(term), frequency]);
    expect(Object.fromEntries(frequencies)).toEqual({
      oh: 2,
      'god#n': 2,
      'watch#v': 2,
      'michael#n': 1,
      'comeback#n': 1,
      'remember#v': 1,
      yeah: 1,
      michaelcomeback: 3,
      'love#v': 1,
    });
  });

  test('table 4.10: the TF-IDF vectors', () => {
    expect(TABLE_4_8.map((message) => featuresOf(extractor, message).terms)).toEqual([
      {
        oh: 0.1758,
        'god#n': 0.1758,
        'watch#v': 0.1758,
        'michael#n': 0.4763,
        'comeback#n': 0.4763,
        'remember#v': 0.4763,
        yeah: 0.4763,
      },
      { oh: 0.5774, 'god#n': 0.5774, 'watch#v': 0.5774 },
      { 'love#v': 1 },
    ]);
  });

  test('table 4.11: the values of the tags', () => {
    expect(featuresOf(extractor, TABLE_4_8[0]).dense.slice(7)).toEqual([
      0.2609, 0.087, 0, 0.0435, 0.087, 0.1304, 0.0435, 0.0435,
    ]);
  });

  test("table 4.13: AFINN's values", () => {
    expect(featuresOf(extractor, TABLE_4_8[0]).dense.slice(0, 7)).toEqual([2, 0, 0, 1.2, 2, 0.6, 0]);
  });
});

test.each([
  ['raw', 3],
  ['boolean', 1],
  ['log', 1 + Math.log(3)],
])('%s term frequency', async (tf, ratio) => {
  const { terms } = featuresOf(await open([], tf), 'loves/V loved/V yeah/! love/V unseen/N');
  expect(terms).toEqual({ 'love#v': rounded(ratio / Math.hypot(ratio, 1)), yeah: rounded(1 / Math.hypot(ratio, 1)) });
});

describe('lexicon values', async () => {
  const lexicon = (scores) =>
    createLexicon(
      'test',
      Object.entries(scores).map(([word, score]) => ({ word, score })),
    );
  const extractor = await open([
    lexicon({ adore: 10, edge: 1, rim: -1, meh: -4, loathe: -10, ':D': 6, '!': 8, '@user': 8 }),
    ...[1, 2, 3].map(() => lexicon({ other: 1 })),
    lexicon({ adored: -1 }),
  ]);
  const valuesOf = (message, index = 0) => featuresOf(extractor, message).dense.slice(7 * index, 7 * index + 7);

  test('the neutral band includes its ends', () => {
    expect(valuesOf('edge/N rim/N meh/!')).toEqual([0, 2, 1, 1.3, 3, 0, 0.7]);
  });

  test('the worst word differs from no negative word', () => {
    expect(valuesOf('loathe/V meh/!')).toEqual([0, 0, 2, 0.3, 2, 0, 1]);
  });

  test('each lexicon falls back to the lemma by itself, and a list of one score goes by its sign', () => {
    expect([valuesOf('#Adored/#'), valuesOf('adored/V', 4)]).toEqual([
      [1, 0, 0, 1, 1, 1, 0],
      [0, 0, 1, 0, 1, 0, 1],
    ]);
  });

  test('emoticons count; punctuation and mentions do not', () => {
    expect(valuesOf(':D/E !/, @user/@')).toEqual([1, 0, 0, 0.8, 1, 0.8, 0]);
  });
});

test('features are the same after the cache of words has overflowed', async () => {
  const extractor = await open(await shippableLexica('afinn-111'));
  const extract = (text) => {
    const tokens = scan(text);
    return describeRow(extractor, (row) => extractor.extract(tokens, 0, tokens.count, row));
  };
  const text = 'omg I looove this comeback, yeah :)))';
  const before = extract(text);
  const { generation } = extractor.lexemes;
  for (let first = 0; first < CAPACITY; first += 64) {
    extract(Array.from({ length: 64 }, (_, offset) => `w${first + offset}`).join(' '));
  }
  expect(extractor.lexemes.generation).toBe(generation + 1);
  expect(extract(text)).toEqual(before);
  for (const letter of 'abcd') extract(`${letter}z`.repeat(400_000));
  expect(extractor.lexemes.generation).toBe(generation + 2);
});

test.each([
  [{ frequencies: new Int32Array(9) }, '"frequencies" holds a term of no document'],
  [{ documents: 1 }, '"frequencies" holds an index that is out of range'],
  [{ tf: 'cubic' }, '"tf" is none of raw, boolean, log'],
])('altered parts are refused', async (change, message) => {
  await expect(Extractor.open(new PartsReader({ ...partsWith([]), ...change }))).rejects.toThrow(message);
});
