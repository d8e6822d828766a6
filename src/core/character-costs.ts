import wasm from '#generated/wasm/train/character-costs';
import { CLASS_COUNT } from '../base/labels.js';
import { STEPS_PER_BIT } from './characters.js';
import { Kernel } from './kernel.js';

/** How n-grams relate. Node 0 is the empty one, and nodes rise in length. */
export type GramLinks = {
  lengths: Uint8Array;
  /** The node of the n-gram without its last byte. */
  histories: Int32Array;
  /** The node of the n-gram without its first byte. */
  suffixes: Int32Array;
};

export interface Smoothing {
  /** An n-gram that occurs less often than this, in all classes together, is pruned. */
  fewest: number;
  longest: number;
  /** Each order weighs this much of the next higher one. */
  q: number;
}

/** Takes how often each node was the longest n-gram at a place, by class, to the `costs` of `Grams`. */
export type CostEstimator = (counts: Int32Array) => Uint8Array;

export async function createCostEstimator(links: GramLinks, { fewest, longest, q }: Smoothing): Promise<CostEstimator> {
  const nodeCount = links.lengths.length;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    ...links,
    counts: [Int32Array, CLASS_COUNT * nodeCount],
    probabilities: [Float64Array, CLASS_COUNT * nodeCount],
    costs: [Uint8Array, CLASS_COUNT * nodeCount],
  });
  const { counts, costs } = arrays;
  return (longestCounts) => {
    counts.set(longestCounts);
    exports.addToSuffixes(nodeCount, at.suffixes, at.counts);
    exports.interpolate(
      nodeCount,
      at.lengths,
      at.histories,
      at.suffixes,
      at.counts,
      fewest,
      longest,
      q,
      at.probabilities,
    );
    exports.quantize(costs.length, at.probabilities, STEPS_PER_BIT, at.costs);
    return costs.slice();
  };
}
