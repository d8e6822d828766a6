import { expect, test } from 'vitest';
import { scanner } from '../../src/text/scanner.js';
import { TokenCache } from '../../src/text/token-cache.js';

test('a repeat is not computed again, and values stay right when the cache fills', () => {
  let calls = 0;
  const cache = new TokenCache((index) => {
    calls++;
    return scanner.spelling(index).toUpperCase();
  });
  const read = (words) => Array.from({ length: scanner.scan(words.join(' ')).count }, (_, index) => cache.get(index));
  expect([read(['été', 'été']), calls]).toEqual([['ÉTÉ', 'ÉTÉ'], 1]);

  const words = [...Array.from({ length: 40_000 }, (_, index) => `é${index % 20_000}`), 'é'.repeat(100), 'été'];
  expect(read(words)).toEqual(words.map((word) => word.toUpperCase()));
});
