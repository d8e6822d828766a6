import { expect, it } from 'vitest';
import { PartsReader } from '../../../../src/base/parts.js';
import { createLexicon } from '../../../../src/lexicon/lexicon.js';
import { packDictionary } from '../../../../src/train/recipes/sentiklue/vocabulary.js';
import { expandWildcards, listsOf, unpackLists } from '../../../../src/train/recipes/sentiklue/word-lists.js';

function lexiconOf(name: string, scores: Record<string, number>) {
  const entries = Object.entries(scores).map(([word, score]) => ({
    word: word.replace('*', ''),
    score,
    isPrefix: word.endsWith('*'),
  }));
  return createLexicon(name, entries);
}

const SCORES = { fine: 0.2, great: 0.9, superb: 1, table: 0, awful: -1.5 };

it.each([
  ['afinn', [['fine', 'great', 'superb']]],
  [
    'sentiwords',
    [
      ['great', 'superb'],
      ['fine', 'great', 'superb'],
    ],
  ],
  ['sentiment140', [['superb']]],
  ['nrc-hashtag', [['great', 'superb']]],
])('cuts %s as the paper does', (name, positives) => {
  const lists = listsOf(lexiconOf(name, SCORES));
  expect(lists.map(({ positive }) => positive)).toEqual(positives);
  expect(lists.map(({ negative }) => negative)).toEqual(positives.map(() => ['awful']));
});

it('gives many hashtags a list of their own', () => {
  const hashtags = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`#win${index}`, 2]));
  const lists = listsOf(lexiconOf('tags', { ...SCORES, ...hashtags }), [1]);
  expect(lists.map(({ kind, positive }) => [kind, positive.length])).toEqual([
    ['words', 1],
    ['hashtags', 60],
  ]);
});

it('spells entries as tokens are spelt, and drops those that no token matches', () => {
  const [list] = listsOf(lexiconOf('mixed', { '😀': 1, ':)))': 1, 'well done': 1, '@ann': 1, 'can’t': -1 }));
  expect(list).toMatchObject({ positive: [':d', ':)'], negative: ["can't"] });
});

it('expands a wildcard by the longest beginning, and keeps exact entries', () => {
  const lexicon = lexiconOf('stems', { 'care*': 1, 'careless*': -1, career: 0 });
  const [list] = listsOf(expandWildcards(lexicon, ['cared', 'career', 'carelessly', 'car']));
  expect(list).toMatchObject({ positive: ['care', 'cared'], negative: ['careless', 'carelessly'] });
});

it('gets back all sixteen lists of a dictionary, and refuses a seventeenth', () => {
  const lists = Array.from(
    { length: 17 },
    (_, index) => listsOf(lexiconOf(`list${index}`, { [`up${index}`]: 1, down: -1 }))[0],
  );
  expect(unpackLists(new PartsReader(packDictionary(['other'], lists.slice(1), true)))).toEqual(lists.slice(1));
  expect(() => packDictionary([], lists, true)).toThrow('17 word lists; the most is 16');
});
