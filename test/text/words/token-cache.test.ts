import { expect, test } from 'vitest';
import { scan } from '../../../src/text/tokens.js';
import { TokenCache } from '../../../src/text/words/token-cache.js';

test('a repeat is not computed again, and values stay right when the cache fills', () => {
  let calls = 0;
  const cache = new TokenCache((tokens, index) => {
    calls++;
    return tokens.spelling(index).toUpperCase();
  });
  const read = (words) => {
    const tokens = scan(words.join(' '));
    return Array.from({ length: tokens.count }, (_, index) => cache.get(tokens, index));
  };
  expect([read(['été', 'été']), calls]).toEqual([['ÉTÉ', 'ÉTÉ'], 1]);

  const words = [...Array.from({ length: 40_000 }, (_, index) => `é${index % 20_000}`), 'é'.repeat(100), 'été'];
  expect(read(words)).toEqual(words.map((word) => word.toUpperCase()));
});
