import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MENTION } from '../../src/text/kinds.js';
import { Scanner } from '../../src/text/scanner.js';
import { MAX_SEGMENT_TOKENS } from '../../src/text/segments.js';
import { UNSURE, WordTable } from '../../src/text/word-table.js';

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

test('a glance never contradicts a look-up', () => {
  const scanner = new Scanner();
  const property = fc.property(words, words, (added, sought) => {
    const table = WordTable.of(added, { ignoreCase: true });
    const { view, starts, ends, kinds } = scanner.scan([...added.slice(0, 15), ...sought].join(' '));
    const count = Math.min(scanner.count, MAX_SEGMENT_TOKENS);
    const ids = new Int32Array(count);
    table.glance(scanner, 0, count, ids);
    const wrong = [...ids].filter(
      (id, at) => id !== UNSURE && kinds[at] < MENTION && id !== table.find(view, starts[at], ends[at]),
    );
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a cleared table starts again at id 0', () => {
  const table = WordTable.of(['one', 'two']);
  expect(table.word(1)).toBe('two');
  table.clear();
  expect([table.findWord('two'), table.addWord('three'), table.word(0)]).toEqual([-1, 0, 'three']);
});
