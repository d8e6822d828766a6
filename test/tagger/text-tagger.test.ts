import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { madeUpMessages } from '../../bench/made-up.js';
import { Memm } from '../../src/core/memm.js';
import { readMemmParts } from '../../src/core/memm-parts.js';
import { loadTagger, tokenize } from '../../src/index.js';
import { TAGS } from '../../src/tagger/tags.js';
import { settled, wordOf } from '../../src/text/lone-word.js';

const tagger = await loadTagger();
const viterbi = await loadTagger('tagger', { decoder: 'viterbi' });
const messages = madeUpMessages(300, 2);
const tagsOf = (text) => tagger.tag(text).map(({ tag }) => tag);
const numbered = await Memm.open(readMemmParts(tagger.file.section('tagger')), { lexemes: 100, longest: 100 });

/** The tags with no cache. */
function numberedTags(words) {
  for (const [id, word] of words.entries()) {
    numbered.define(id, settled(wordOf(word)));
    numbered.ids[id] = id;
  }
  numbered.decode(words.length);
  return words.map((_, index) => TAGS[numbered.tags[index]]);
}

describe.each([
  ['greedy', tagger],
  ['Viterbi', viterbi],
])('the %s decoder', (_, each) => {
  test("gives the tags of the thesis's table 4.7", () => {
    const words =
      "@user1 @user2 Oh my God I just watched Michael's comeback ! you remember him from the 90 s ? ? yeah ;) #michaelcomeback";
    expect(each.tagTokens(words.split(' ')).join(' ')).toBe('@ @ ! D ^ O R V Z N , O V O P D $ G , , ! E #');
  });

  test('gives no tags for no tokens', () => {
    expect([each.tag(''), each.tag(' \n'), each.tagTokens([])]).toEqual([[], [], []]);
  });

  test('gives one tag to any string', async () => {
    const words = fc.array(fc.oneof(fc.string(), fc.string({ unit: 'binary', maxLength: 90, size: 'max' })));
    const property = fc.property(words, (tokens) => {
      const tags = each.tagTokens(tokens);
      expect(tags.filter((tag) => TAGS.includes(tag))).toHaveLength(tokens.length);
      expect(each.tagTokens(tokens)).toEqual(tags);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('tags a message of the greatest length, and a token of any length', () => {
    const tokens = each.tag('we love it ! '.repeat(80_000));
    expect(tokens.map(({ tag }) => tag).join('')).toBe('OVO,'.repeat(80_000));
    expect(each.tagTokens(['the', 'x'.repeat(5e6), '&amp;'.repeat(1e6), 'é'.repeat(1e6)])).toHaveLength(4);
  });
});

test('the front-page example', () => {
  expect(tagger.tagTokens(['ikr', 'smh'])).toEqual(['!', 'G']);
});

test('tokens keep their place in the original text', () => {
  expect(tagger.tag('Tom &amp; I can\u2019t 😭')).toEqual([
    { text: 'Tom', start: 0, end: 3, tag: '^' },
    { text: '&amp;', start: 4, end: 9, tag: '&' },
    { text: 'I', start: 10, end: 11, tag: 'O' },
    { text: 'can\u2019t', start: 12, end: 17, tag: 'V' },
    { text: '😭', start: 18, end: 20, tag: 'E' },
  ]);
});

test('emoji, mentions, links and addresses get their tags whatever their spelling', () => {
  expect(tagsOf('nice 👨‍👩‍👧 🇧🇷 @Zq_9 www.example.org/a me@example.org').slice(1)).toEqual(['E', 'E', '@', 'U', 'U']);
});

test('tag, tagTokens and the tagger for numbered words agree', () => {
  for (const text of messages) {
    const words = tokenize(text).map((token) => token.text);
    expect(tagger.tagTokens(words)).toEqual(tagsOf(text));
    expect(numberedTags(words)).toEqual(tagsOf(text));
  }
});

test('tags stay the same when the cache fills, even within one input', () => {
  const before = messages.map(tagsOf);
  const phrases = Array.from({ length: 70_000 }, (_, index) => ['I', 'have', String(100 + index), 'cats', '.']);
  expect(tagger.tagTokens(phrases.flat()).join('')).toBe('OV$N,'.repeat(phrases.length));
  expect(messages.map(tagsOf)).toEqual(before);
});

test('words too long for the cache keep their own tags, beside others that start alike', () => {
  const start = 'a'.repeat(32);
  const words = ['they', 'are', `${start}ing`, 'the', `${start}ness`, 'very', `${start}ly`, start];
  const expected = numberedTags(words);
  expect(new Set([expected[2], expected[4], expected[6]]).size).toBe(3);
  expect([tagger.tagTokens(words), tagger.tagTokens(words)]).toEqual([expected, expected]);
});

test('bad input is refused, and the tagger still works', () => {
  expect(() => tagger.tag(7)).toThrow(TypeError);
  expect(() => tagger.tag('a'.repeat(2 ** 20 + 1))).toThrow(RangeError);
  expect(() => tagger.tagTokens('not split')).toThrow('the tokens must be an array of strings, not string');
  expect(() => tagger.tagTokens(['a', null])).toThrow('the token at index 1 must be a string, not null');
  expect(tagger.tagTokens(['ikr', 'smh'])).toEqual(['!', 'G']);
});
