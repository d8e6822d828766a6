import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ends, kinds, starts, view } from '../../src/text/buffers.js';
import { MENTION } from '../../src/text/kinds.js';
import { scanner } from '../../src/text/scanner.js';
import { WordTable } from '../../src/text/word-table.js';

const alike = fc.string({ unit: fc.constantFrom('a', 'A', '@', '`', '[', '{', 'é', 'É', '\0'), maxLength: 20 });
const words = fc.array(
  fc.tuple(fc.constantFrom('', 'twelve-bytes', 'x'.repeat(260)), alike).map((parts) => parts.join('')),
  { maxLength: 300, size: 'max' },
);

test.each([false, true])('it agrees with a Map (ignoreCase: %s)', (ignoreCase) => {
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
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a token is found by the scanner's key as by its spelling", () => {
  const property = fc.property(words, words, (added, sought) => {
    const table = WordTable.of(added, { ignoreCase: true });
    const { count } = scanner.scan([...added, ...sought].join(' '));
    const spelt = Array.from({ length: count }, (_, index) => index).filter((index) => kinds[index] < MENTION);
    expect(spelt.map((at) => table.findToken(at))).toEqual(spelt.map((at) => table.find(view, starts[at], ends[at])));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a cleared table starts again at id 0', () => {
  const table = WordTable.of(['one', 'two']);
  expect(table.word(1)).toBe('two');
  table.clear();
  expect([table.findWord('two'), table.addWord('three'), table.word(0)]).toEqual([-1, 0, 'three']);
});
