/** A caller's getter may itself read a text, which replaces the thread's tokens. No result may show it. */
import { expect, test } from 'vitest';
import { load, loadTagger, tokenize } from '../../src/index.js';
import { checkExamples, scorableExamples } from '../../src/train/examples.js';

function withGetters(plain, meddle) {
  const get = (target, name) => {
    meddle();
    return target[name];
  };
  return new Proxy(plain, { get });
}

test('tagTokens', async () => {
  const tagger = await loadTagger();
  const words = Array(120).fill(['I', 'love', 'this', 'movie', '!']).flat();
  const meddle = () => tokenize('@ann http://t.co/a 12 :)') && tagger.tagTokens(['lol', '#a']);
  expect(tagger.tagTokens(withGetters(words, meddle))).toEqual(tagger.tagTokens(words));
});

test('classifyMany, on a model that scores texts in batches', async () => {
  const model = await load('sentistorm');
  const texts = ['I love it', 'so boring', 'a table'];
  expect(model.classifyMany(withGetters(texts, () => model.classify('awful')))).toEqual(model.classifyMany(texts));
});

test('examples to train on', () => {
  const example = { text: 'What a good day. '.repeat(40), label: 'positive' };
  const segmentsOf = (given) => scorableExamples(checkExamples([given]), false);
  expect(segmentsOf(withGetters(example, () => tokenize('no')))).toEqual(segmentsOf(example));
});
