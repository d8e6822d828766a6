import { describe, expect, it } from 'vitest';
import { splits } from '../../src/train/folds.js';
import { corpus, phraseCorpus } from './corpus.js';

describe('splits', () => {
  it('holds each example out once, with the classes spread evenly', () => {
    const examples = corpus(200);
    const folds = [...splits(examples, 5, 1)];
    expect(new Set(folds.flatMap(({ heldOut }) => heldOut)).size).toBe(200);
    for (const { training, heldOut } of folds) {
      expect(training).toHaveLength(160);
      expect(heldOut.filter(({ label }) => label === 'negative')).toHaveLength(10);
    }
  });

  it('never trains on a held-out text, be it a repeat or the message of a phrase', () => {
    const phrases = phraseCorpus(40);
    const messages = phrases.map(({ text, label }) => ({ text, label }));
    for (const { training, heldOut } of splits([...phrases, ...messages, ...phrases], 4, 1)) {
      expect(heldOut).toHaveLength(20);
      expect(training).toHaveLength(90);
      expect(heldOut.filter(({ text }) => training.some((other) => other.text === text))).toEqual([]);
    }
  });

  it('blames the data and not a fold when there is one class', () => {
    const positives = corpus(40).filter(({ label }) => label === 'positive');
    expect(() => [...splits(positives, 2, 1)]).toThrow('training needs at least two classes');
  });

  it('says when there are too few texts', () => {
    expect(() => [...splits(corpus(3), 5, 1)]).toThrow('5 folds need at least 5 different texts, and there are 3');
    expect(() => [...splits(corpus(2), 2, 1)]).toThrow(/fold 1 leaves only \w+ examples/);
  });
});
