import { expect, test } from 'vitest';
import { createLexicon } from '../../src/lexicon/lexicon.js';
import { packLexica } from '../../src/lexicon/pack.js';

test.each([
  { scores: [-1, 1, 5], least: -5, most: 5 },
  { scores: [-3, -1], least: -3, most: 3 },
  { scores: [-3.9, 3.4], least: -3.9, most: 3.4 },
  { scores: [1, 5, 9], least: 1, most: 9 },
])('the scores $scores are scaled from $least to $most', ({ scores, least, most }) => {
  const entries = scores.map((score, index) => ({ word: `word${index}`, score }));
  expect(packLexica([createLexicon('mine', entries)]).lexica).toMatchObject([{ least, most }]);
});
