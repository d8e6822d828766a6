import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { english } from '../../../models/build/sentistorm/language.js';
import { PartsReader } from '../../../src/base/parts.js';
import { TOKEN_KINDS } from '../../../src/text/kinds.js';
import { MOST_WORDS_PER_TOKEN, Preprocessor } from '../../../src/text/normalise/preprocess.js';
import { tokenize } from '../../../src/text/tokenize.js';

const preprocessor = new Preprocessor(new PartsReader(english()));

const rewrite = (text) =>
  tokenize(text)
    .flatMap(({ normal, kind }) => preprocessor.rewrite(normal, TOKEN_KINDS.indexOf(kind)))
    .join(' ');

test('the example of the thesis, table 4.5', () => {
  const tweet =
    "@user1 @user2 OMG I just watched Michael's comeback ! U remember him from the 90s ?? yaaaa \\uD83D\\uDE09 #michaelcomeback";
  const printed =
    "@user1 @user2 Oh my God I just watched Michael's comeback ! you remember him from the 90 s ? ? yeah ;) #michaelcomeback";
  expect(rewrite(tweet).toLowerCase()).toBe(printed.toLowerCase());
});

test.each([
  ['emoticons', ':-))) :DDD <333 -___- ^^^^ ^_^ 😍', ':-) :D <3 -_- ^^ ^_^ <3'],
  ['slang (table 4.4)', 'w/ u lol omg', 'with you laugh out loud oh my God'],
  ['dotted letters', 'L.O.V.E o.m.g. a.m. X.Q.Z.', 'LOVE oh my God a.m. X.Q.Z.'],
  ['gerunds', 'goin TALKIN cabin Kevin within', 'going TALKING cabin Kevin within'],
  ['elongations', 'suuuper goooood NOOOooo loooveee zzzorgggg', 'super good no love zorg'],
  ['elongated slang and gerunds', 'lolllll plzzz waitinnn', 'laugh out loud please waiting'],
  ['protected tokens', '@uuuu #sooo 1000 www.example.com ...', '@uuuu #sooo 1000 www.example.com ...'],
])('%s', (_, text, expected) => {
  expect(rewrite(text)).toBe(expected);
});

test('a word of many elongations is shortened without a search', () => {
  expect(rewrite('aaabbb'.repeat(50_000))).toBe('ab'.repeat(50_000));
});

test('every slang entry is one token, and its expansion fits', () => {
  const entries = readFileSync('lexica/slang.tsv', 'utf8').trim().split('\n');
  for (const [slang, expansion] of entries.map((line) => line.split('\t'))) {
    expect(rewrite(slang), slang).toBe(expansion);
    expect(expansion.split(' ').length).toBeLessThanOrEqual(MOST_WORDS_PER_TOKEN);
  }
});

describe('lemmas', () => {
  test.each([
    ['watched', 'v', 'watch'],
    ['hoping', 'v', 'hope'],
    ['hopping', 'v', 'hop'],
    ['went', 'v', 'go'],
    ['aardvarks', 'n', 'aardvark'],
    ['churches', 'n', 'church'],
    ['geese', 'n', 'goose'],
    ['boss', 'n', 'boss'],
    ['nicest', 'a', 'nice'],
    ['happier', 'a', 'happy'],
    ['quickly', 'r', 'quickly'],
    ['watched', 'n', undefined],
    ['zorgs', 'n', undefined],
  ])('%s as %s is %s', (word, wordClass, lemma) => {
    expect(preprocessor.lemmatizer.lemma(word, wordClass)).toBe(lemma);
  });
});
