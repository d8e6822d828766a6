import { describe, expect, it } from 'vitest';
import { DataError } from '../../../src/base/errors.js';
import { load } from '../../../src/index.js';
import { decodeParts, encodeParts } from '../../../src/model/format.js';

const model = await load('sentiklue');

describe('the shipped sentiklue model', () => {
  it.each([
    ['Loving it :)', 'positive'],
    ['The sequel isn’t good', 'negative'],
    ['this printer😡😡', 'negative'],
    ['The library opens at nine on weekdays', 'neutral'],
    ['Я иду в магазин', 'neutral'],
    ['今天我去了商店', 'neutral'],
    ['🚗🚌🚲', 'neutral'],
  ])('reads %j as %s', (text, label) => {
    expect(model.classify(text).label).toBe(label);
  });

  it('gives two phrases of one message their own labels', () => {
    const text = 'The food was great but the service was awful';
    expect([model.classifyPhrase(text, 13, 18).label, model.classifyPhrase(text, 39, 44).label]).toEqual([
      'positive',
      'negative',
    ]);
  });

  it('ignores case, spacing, addresses and the message before', () => {
    const result = model.classify('@ann what a day http://a.example/1');
    model.classify("a much longer message, which isn't");
    expect(model.classify('@hate_you  WHAT a\nDay https://b.example/awful')).toEqual(result);
  });
});

describe('an altered sentiklue model', () => {
  it.each([
    ['dictionary', 'memberships', (part) => part.fill(-1)],
    ['dictionary', 'words', (part) => part.subarray(100)],
    ['dictionary', 'negatableCount', () => 16],
    ['bag', 'terms', (part) => part.fill(2 ** 30)],
    ['bag', 'seconds', (part) => part.fill(-1)],
    ['characters', 'costs', (part) => part.subarray(3)],
    ['characters', 'lastBytes', (part) => part.subarray(0, 0)],
  ] as [string, string, (part: Int32Array) => unknown][])('is refused for its %s.%s', async (section, name, alter) => {
    const parts = decodeParts(model.toBytes());
    const { features } = (parts.scorer as Record<string, { features: Record<string, Record<string, unknown>> }>).phrase;
    features[section][name] = alter(features[section][name] as Int32Array);
    const error = await load(encodeParts(parts)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DataError);
    expect(error.message).toContain(`scorer.phrase.features.${section}`);
  });
});
