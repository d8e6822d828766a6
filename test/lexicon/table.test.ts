import { expect, test } from 'vitest';
import { PartsReader } from '../../src/base/parts.js';
import { createLexicon } from '../../src/lexicon/lexicon.js';
import { packLexica, unpackLexica } from '../../src/lexicon/pack.js';
import { LexiconTable } from '../../src/lexicon/table.js';

const lexica = [
  createLexicon('wild', [
    { word: 'glitch', score: -2, isPrefix: true },
    { word: 'glitchfree', score: 3, isPrefix: true },
    { word: 'glitchcore', score: 1 },
  ]),
  createLexicon('senses', [
    { word: 'zap', score: 0.5, wordClass: 'n' },
    { word: 'zap', score: -0.124, wordClass: 'v' },
    { word: ':d', score: 0.7 },
    { word: '❤\ufe0f', score: 0.9 },
  ]),
];
const parts = packLexica(lexica);
const table = new LexiconTable(new PartsReader(parts));

function lookUp(word, wordClass?) {
  const scores = new Float64Array(2);
  return table.lookUp(word, scores, wordClass) && [...scores].map((score) => (Number.isNaN(score) ? null : score));
}

test('a word beats a wildcard, and a longer wildcard a shorter one', () => {
  const words = ['glitch', 'glitchy', 'glitchfreely', 'glitchcore', 'glitc'];
  expect(words.map((word) => lookUp(word))).toEqual([[-2, null], [-2, null], [3, null], [1, null], false]);
});

test('a part of speech picks its score, and any other gets the mean', () => {
  expect(['n', 'v', 'a', undefined].map((wordClass) => lookUp('zap', wordClass)[1])).toEqual([
    0.5, -0.124, 0.188, 0.188,
  ]);
});

test('emoticons fall back to lower case, and emoji match without their selector', () => {
  expect([':D', '❤', '❤\ufe0f'].map((word) => lookUp(word)[1])).toEqual([0.7, 0.9, 0.9]);
});

test('lexica survive packing', () => {
  expect(unpackLexica(table)).toEqual(lexica);
});

test('a column of the wrong length is refused', () => {
  const altered = { ...parts, keys: new TextEncoder().encode('a\n') };
  expect(() => new LexiconTable(new PartsReader(altered))).toThrow('"lexica.0.column" has');
});

test('an entry of several words is left out, whatever parts them', () => {
  const entries = ['zap', 'zap it', 'zap\tn', 'zap\t*', 'zap\nit'].map((word) => ({ word, score: 1 }));
  const packed = new LexiconTable(new PartsReader(packLexica([createLexicon('odd', entries)])));
  expect(unpackLexica(packed)).toEqual([createLexicon('odd', entries.slice(0, 1))]);
});
