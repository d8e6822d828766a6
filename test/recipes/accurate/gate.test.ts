import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';

const [model, quick] = [await load('accurate'), await load()];

test('the quick network answers a plain case, and the encoder a wish or a comparison', () => {
  const plain = 'Thank you, this is wonderful!';
  expect(model.classify(plain)).toEqual(quick.classify(plain));
  for (const text of ['I wish the food had been as good as the view', 'The old one was far better than this']) {
    expect(model.classify(text)).not.toEqual(quick.classify(text));
  }
});

test('a text of more than 20,000 tokens is left to the quick network', () => {
  const text = 'It would have been fine, had it not rained. '.repeat(1900);
  // The two pool a long text's segments a little differently.
  expect(model.classify(text).score).toBeCloseTo(quick.classify(text).score, 3);
});

test('the words of a long text are weighed by the quick network', () => {
  const text = 'It would have been fine, had it not rained. '.repeat(30);
  expect(model.explain(text)).toEqual({ ...model.classify(text), tokens: quick.explain(text).tokens });
});
