import { expect, test } from 'vitest';
import { induceClusters } from '../../../../models/build/tagger/clusters.js';
import { countCorpus } from '../../../../models/build/tagger/corpus.js';
import { Random } from '../../../../src/base/random.js';
import { parseClusters } from '../../../../src/train/recipes/tagger/dictionary.js';

const SLOTS = ['we they you', 'feed wash chase', 'the my some', 'cats dogs birds'].map((words) => words.split(' '));

test('words that are used alike fall into one cluster, and no others do', () => {
  const random = new Random(1);
  const texts = Array.from({ length: 500 }, () => SLOTS.map((words) => random.pick(words)).join(' '));
  const clusters = parseClusters(induceClusters(countCorpus(texts), { clusters: 5, passes: 5, leastTexts: 2 }));
  const paths = SLOTS.map((words) => [...new Set(words.map((word) => clusters.get(word)))]);
  expect(paths.map(({ length }) => length)).toEqual([1, 1, 1, 1]);
  expect(new Set(paths.flat()).size).toBe(SLOTS.length);
});
