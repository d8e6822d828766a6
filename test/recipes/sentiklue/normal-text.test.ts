import { describe, expect, it } from 'vitest';
import { NORMAL_TEXT_CAPACITY, NormalText } from '../../../src/recipes/sentiklue/normal-text.js';
import { scan } from '../../../src/text/tokens.js';

const text = new NormalText();

function normal(message: string): string {
  const tokens = scan(message);
  const { bytes, length } = text.write(tokens, 0, tokens.count);
  return new TextDecoder().decode(bytes.subarray(0, length));
}

describe('NormalText', () => {
  it.each([
    ['@ann  Great!😀', ' @user Great ! :D '],
    ['see\thttp://t.co/x1\nor bob@example.com', ' see <url> or <email> '],
    [':))) <333 ^^ -___-', ' :) <3 ^^ -_- '],
    ['👍🏾 ❤️ ☀️', ' 👍 <3 ☀ '],
    ['isn’t fish &amp; chips', " isn't fish & chips "],
    ['antidisestablishmentarianism ok', ' antidisestablishmentarianism ok '],
  ])('writes %j as %j', (message, expected) => {
    expect(normal(message)).toBe(expected);
  });

  it('cuts long tokens, so that the longest segment fits', () => {
    expect(normal(`${'a'.repeat(500)} `.repeat(96))).toBe(` ${`${'a'.repeat(32)} `.repeat(96)}`);
    expect(text.length).toBeLessThan(NORMAL_TEXT_CAPACITY);
  });

  it('spells faces alike before and after its cache overflows', () => {
    for (let index = 0; index < 5000; index++) {
      const face = `🎉\u200d${String.fromCodePoint(0x1f400 + (index % 100))}\u200d${String.fromCodePoint(0x1f345 + Math.floor(index / 100))}`;
      expect(normal(`${face} 😀`)).toBe(` ${face} :D `);
    }
  });
});
