import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scan } from '../../../src/text/tokens.js';
import { WordTable } from '../../../src/text/words/word-table.js';

const alike = fc.string({ unit: fc.constantFrom('a', 'A', '@', '`', '[', '{', 'é', 'É', '\0'), maxLength: 20 });
const words = fc.array(
  fc.tuple(fc.constantFrom('', 'twelve-bytes', 'x'.repeat(260)), alike).map((parts) => parts.join('')),
  { maxLength: 300, size: 'max' },
);

test.each([false, true])('it agrees with a Map (ignoreCase: %s)', async (ignoreCase) => {
  const keyOf = (word) => (ignoreCase ? word.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : word);
  const property = fc.property(words, words, (added, sought) => {
    const table = new WordTable({ ignoreCase });
    const ids = new Map();
    for (const word of added) {
      if (!ids.has(keyOf(word))) ids.set(keyOf(word), ids.size);
      expect(table.addWord(word)).toBe(ids.get(keyOf(word)));
    }
    const copy = WordTable.unpack(table.pack(), { ignoreCase });
    for (const word of [...added, ...sought]) expect(copy.findWord(word)).toBe(ids.get(keyOf(word)) ?? -1);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([false, true])('a token is found by its key as by its spelling (ignoreCase: %s)', async (ignoreCase) => {
  const property = fc.property(words, words, (added, sought) => {
    const table = WordTable.of(added, { ignoreCase });
    const tokens = scan([...added, ...sought].join(' '));
    table.prefetch(tokens, 0, tokens.count);
    const spelt = [...Array(tokens.count).keys()];
    expect(spelt.map((at) => table.findToken(tokens, at))).toEqual(
      spelt.map((at) => table.findWord(tokens.spelling(at))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a cleared table starts again at id 0', () => {
  const table = WordTable.of(['one', 'two']);
  expect(table.word(1)).toBe('two');
  table.clear();
  expect([table.findWord('two'), table.addWord('three'), table.word(0)]).toEqual([-1, 0, 'three']);
});
