import { describe, expect, it } from 'vitest';
import { type Example, LABELS } from '../../../../src/base/labels.js';
import { Random } from '../../../../src/base/random.js';
import { createCharacterModels, MOST_GRAMS } from '../../../../src/core/characters.js';
import { foldsOf } from '../../../../src/train/folds.js';
import { privacyOf } from '../../../../src/train/recipes/frequencies.js';
import { fitCharacters, isEnoughForCharacters } from '../../../../src/train/recipes/sentiklue/characters.js';
import { GramTrie } from '../../../../src/train/recipes/sentiklue/gram-trie.js';
import { madeUpMessages } from './corpus.js';

const EXAMPLES = madeUpMessages(90);
/** Half a step of the stored costs. */
const ROUNDING = 1 / 24;

const bytesOf = (text: string) => Buffer.from(` ${text.toLowerCase()} `).toString('latin1');

/** The definition, over strings: geometric interpolation with q = 0.7, without n-grams seen under three times. */
function referenceEntropies(examples: Example[], text: string): number[] {
  const counts = new Map<string, number[]>();
  for (const { text: known, label } of examples) {
    const bytes = bytesOf(known);
    for (let end = 1; end <= bytes.length; end++) {
      for (let start = Math.max(0, end - 5); start <= end; start++) {
        const gram = bytes.slice(start, end);
        counts.set(gram, counts.get(gram) ?? [0, 0, 0]);
        (counts.get(gram) as number[])[LABELS.indexOf(label)]++;
      }
    }
  }
  const frequency = (gram: string, label: number) => {
    const [a, b, c] = counts.get(gram) ?? [0, 0, 0];
    return a + b + c < 3 ? 0 : [a, b, c][label] / Math.max(counts.get(gram.slice(0, -1))?.[label] ?? 0, 1);
  };
  const bytes = bytesOf(text);
  const entropies = LABELS.map((_, label) => {
    let bits = 0;
    for (let end = 2; end <= bytes.length; end++) {
      let sum = 0.7 ** 4 * (0.99 * frequency(bytes[end - 1], label) + 0.01 / 256);
      for (let order = 2; order <= Math.min(5, end); order++) {
        sum += 0.7 ** (5 - order) * frequency(bytes.slice(end - order, end), label);
      }
      bits -= Math.log2((sum * 0.3) / (1 - 0.7 ** 5));
    }
    return bits / (bytes.length - 1);
  });
  const mean = entropies.reduce((sum, entropy) => sum + entropy) / 3;
  return entropies.map((entropy) => entropy * Math.min(1, 6 / mean));
}

function expectClose(actual: ArrayLike<number>, expected: number[]) {
  for (const [label, value] of expected.entries()) expect(Math.abs(actual[label] - value)).toBeLessThan(ROUNDING);
}

describe('the character models', async () => {
  const { grams, heldOutEntropies } = await fitCharacters(EXAMPLES, 1, privacyOf({ keepRareWords: true }));
  const models = await createCharacterModels(grams, 256);
  const entropiesOf = (text: string) => {
    const entropies = new Float32Array(3);
    models.crossEntropies(new TextEncoder().encodeInto(` ${text} `, models.text).written, entropies, 0);
    return entropies;
  };

  it.each(['the zorbly café', 'GRULPish Gardens', 'a', 'XQ 你好'])('score %j as the definition does', (text) => {
    expectClose(entropiesOf(text), referenceEntropies(EXAMPLES, text));
  });

  it('score a training text with models that did not see its fold', () => {
    const folds = foldsOf(EXAMPLES, 10, 1);
    for (const index of [0, 31, 89]) {
      const others = EXAMPLES.filter((_, other) => folds[other] !== folds[index]);
      expectClose(heldOutEntropies.subarray(3 * index), referenceEntropies(others, EXAMPLES[index].text));
    }
  });

  it('need many distinct texts of each class that occurs', () => {
    const many = madeUpMessages(330);
    expect(isEnoughForCharacters(many)).toBe(true);
    expect(isEnoughForCharacters(many.filter(({ label }) => label !== 'neutral'))).toBe(true);
    expect(isEnoughForCharacters(Array(10).fill(EXAMPLES).flat())).toBe(false);
  });

  it('give finite answers from any bytes', async () => {
    const random = new Random(1);
    const noise = (length: number) => Uint8Array.from({ length }, () => random.below(256) * random.below(2));
    for (const nodes of [1, 2, 3, 64, 4096]) {
      const altered = { childCounts: noise(nodes), lastBytes: noise(nodes), costs: noise(3 * nodes) };
      const damaged = await createCharacterModels(altered, 256);
      const entropies = new Float32Array(3).fill(Number.NaN);
      damaged.text.set(noise(256).map((byte) => byte || 32));
      damaged.crossEntropies(256, entropies, 0);
      expect(entropies.every(Number.isFinite)).toBe(true);
    }
  });
});

it('prunes a trie to the most n-grams that a model may have', () => {
  const random = new Random(1);
  const text = Uint8Array.from({ length: 150_000 }, () => 97 + random.below(16));
  const nodes = new Int32Array(text.length);
  const trie = new GramTrie(5, text.length);
  trie.add(text, nodes);
  const { lastBytes, fewest } = trie.prune(nodes, 1, () => true);
  expect(fewest).toBeGreaterThan(1);
  expect(lastBytes.length).toBeLessThanOrEqual(MOST_GRAMS);
});
