import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { END_ROW, FIRST_WORD_ROW, GRAM_COUNT } from '#generated/wasm/network';
import { Encoder } from '../../../src/recipes/default/encoder.js';
import { foreignnessOf } from '../../../src/text/language/english.js';
import { scan } from '../../../src/text/tokens.js';
import { packWords } from '../../../src/text/words/word-table.js';
import { encodeMessage } from '../../../src/train/recipes/default/lessons.js';

function encoderOf(words, rowCount = words.length) {
  const rows = Int32Array.from({ length: rowCount }, (_, id) => FIRST_WORD_ROW + id);
  return Encoder.open({ words: packWords(words), rows, gramWeights: new Int8Array(GRAM_COUNT) });
}

const PIECES = [...'aZ .,!#@3é😀я日', ' ', ' ', 'Word', 'longerthansixteenbytes', 'http://t.co/a', ':)', '&amp;'];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 90, size: 'max' }).map((pieces) => pieces.join(''));

test('every word of a vocabulary has its row in any letter case, and no other word has one', async () => {
  const word = fc.stringMatching(/^[a-d]{1,40}$/, { size: 'large' }).map((letters) => letters.replace(/./g, '$&k'));
  const all = [...new Set(await Array.fromAsync(fc.sample(word, { seed: 1, numRuns: 6000 })))];
  const known = all.filter((_, index) => index % 2 === 0);
  const encoder = await encoderOf([...known, known[0]]);
  const idOf = (text) => Math.max(encodeMessage(encoder, text)[0] - FIRST_WORD_ROW, -1);
  const ids = all.map((_, index) => (index % 2 === 0 ? index / 2 : -1));
  expect(all.map(idOf)).toEqual(ids);
  expect(all.map((text) => idOf(text.toUpperCase()))).toEqual(ids);
});

test('a vocabulary with more or fewer words than rows is refused', async () => {
  await expect(encoderOf(['a', 'b'], 3)).rejects.toThrow('damaged');
  const many = Array.from({ length: 1000 }, (_, index) => `w${index}`);
  await expect(encoderOf(many, 1)).rejects.toThrow('damaged');
});

test('the kernel weighs the language of tokens as the detector does', async () => {
  const encoder = await encoderOf([]);
  const property = fc.property(texts, fc.nat(3), (text, skipped) => {
    const tokens = scan(text);
    const first = Math.min(skipped, tokens.count);
    expect(encoder.take(tokens, first, tokens.count)).toBe(foreignnessOf(tokens, first, tokens.count));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('tokens have the same rows wherever they stand in a text', async () => {
  const encoder = await encoderOf(['word', 'a', ':)', '😀']);
  const property = fc.property(texts, (text) => {
    const alone = encodeMessage(encoder, text);
    const tokens = scan(`${'a '.repeat(200)}\n${text}`);
    const count = encoder.encode(tokens, 200, tokens.count);
    expect([...encoder.rows.subarray(0, count)]).toEqual(alone);
    expect(alone.at(-1)).toBe(END_ROW);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
