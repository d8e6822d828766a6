/** Trains the three character models, and cross-validates their features on the training data. */

import { LONGEST_GRAM } from '#generated/wasm/characters';
import { CLASS_COUNT, type Example, LABELS } from '../../../base/labels.js';
import { createCostEstimator } from '../../../core/character-costs.js';
import { createCharacterModels, type Grams } from '../../../core/characters.js';
import { NORMAL_TEXT_CAPACITY } from '../../../recipes/sentiklue/normal-text.js';
import { lowerByte } from '../../../text/bytes.js';
import { foldsOf, indicesWhere } from '../../folds.js';
import { numberMessages, type Privacy } from '../frequencies.js';
import { GramTrie } from './gram-trie.js';
import { forEachText } from './spans.js';

/** The paper's smoothing. */
const Q = 0.7;
const FOLDS = 10;
/** Rarer n-grams are always pruned: they are most of a model, and could spell out a training text. */
const LEAST_OCCURRENCES = 3;
const FEWEST_TEXTS_PER_CLASS = 100;

export interface FittedCharacters {
  grams: Grams;
  /** Three for each example, from models that saw no example with its text. */
  heldOutEntropies: Float32Array;
}

/**
 * With few texts, holding a fold out harms its own class's model more than the others', and the features point the
 * opposite way in training from the way they do in use.
 */
export function isEnoughForCharacters(examples: readonly Example[]): boolean {
  return LABELS.every((wanted) => {
    const { size } = new Set(examples.flatMap(({ text, label }) => (label === wanted ? [text] : [])));
    return size === 0 || size >= FEWEST_TEXTS_PER_CLASS;
  });
}

export async function fitCharacters(
  examples: readonly Example[],
  seed: number,
  privacy: Privacy,
): Promise<FittedCharacters> {
  const texts: Uint8Array[] = [];
  forEachText(examples, ({ bytes, length }) => texts.push(bytes.slice(0, length).map(lowerByte)));
  const starts = [0];
  for (const text of texts) starts.push(starts[starts.length - 1] + text.length);

  const trie = new GramTrie(LONGEST_GRAM, starts[texts.length]);
  const nodes = new Int32Array(starts[texts.length]);
  for (const [index, text] of texts.entries()) trie.add(text, nodes.subarray(starts[index]));
  const { links, childCounts, lastBytes, fewest } = trie.prune(
    nodes,
    LEAST_OCCURRENCES,
    trie.publicGrams(nodes, starts, numberMessages(examples), privacy),
  );
  const estimate = await createCostEstimator(links, { fewest, longest: LONGEST_GRAM, q: Q });

  const tally = (counts: Int32Array, chosen: Iterable<number>, change: number): Int32Array => {
    for (const index of chosen) {
      const label = LABELS.indexOf(examples[index].label);
      for (let position = starts[index]; position < starts[index + 1]; position++) {
        counts[CLASS_COUNT * nodes[position] + label] += change;
      }
    }
    return counts;
  };
  const allCounts = tally(new Int32Array(CLASS_COUNT * lastBytes.length), examples.keys(), 1);

  const heldOutEntropies = new Float32Array(CLASS_COUNT * examples.length);
  const folds = foldsOf(examples, FOLDS, seed);
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = indicesWhere(examples.length, (index) => folds[index] === fold);
    const costs = estimate(tally(allCounts.slice(), heldOut, -1));
    const models = await createCharacterModels({ childCounts, lastBytes, costs }, NORMAL_TEXT_CAPACITY);
    for (const index of heldOut) {
      models.text.set(texts[index]);
      models.crossEntropies(texts[index].length, heldOutEntropies, CLASS_COUNT * index);
    }
  }
  return { grams: { childCounts, lastBytes, costs: estimate(allCounts) }, heldOutEntropies };
}
