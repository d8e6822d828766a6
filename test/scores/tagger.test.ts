import { expect, test } from 'vitest';
import { tagged, trainWithArkClusters } from '../../models/build/tagger/index.js';
import { scoreTokenizer } from '../../models/build/tagger/token-scores.js';
import { loadTagger } from '../../src/index.js';
import { evaluateTagger, trainTagger } from '../../src/train/recipes/tagger/index.js';

const daily547 = tagged('daily547.conll');

test.each(['greedy', 'viterbi'])('the shipped tagger reaches 91.0% on Daily547, decoded by %s', async (decoder) => {
  expect(evaluateTagger(await loadTagger('tagger', { decoder }), daily547).accuracy).toBeGreaterThanOrEqual(0.91);
});

// The seed alone moves the accuracy by a tenth of a point or two.
test("with ARK's clusters it reaches 92.8%, as the mean of four seeds", async () => {
  const accuracies = [];
  for (const seed of [1, 2, 3, 4]) accuracies.push(evaluateTagger(await trainWithArkClusters(seed), daily547).accuracy);
  console.log(`with ARK's clusters, by seed: ${accuracies.map((accuracy) => (100 * accuracy).toFixed(2)).join(', ')}`);
  expect(accuracies.reduce((sum, accuracy) => sum + accuracy) / accuracies.length).toBeGreaterThanOrEqual(0.928);
});

test('trainTagger makes the shipped weights from Oct27', async () => {
  const [trained, shipped] = [await trainTagger(tagged('oct27.conll'), { keepRareWords: true }), await loadTagger()];
  expect(trained.file.parts.tagger.weights).toEqual(shipped.file.parts.tagger.weights);
});

test("the tokenizer's F1 against Oct27's gold tokens reaches 95%", () => {
  expect(scoreTokenizer('oct27').f1).toBeGreaterThanOrEqual(0.95);
});
