// Estimates a character n-gram model for each class, smoothed by geometric interpolation:
//
//   P(c | history) = (1 - q) / (1 - q^n) * (P_n + q P_(n-1) + ... + q^(n-1) P_1)
//
// P_k is the relative frequency of c after the last k - 1 characters, and 0 for a k-gram that is unseen or pruned.
// So an n-gram's probability is that of its suffix plus one term. P_1 is mixed with the uniform distribution, by the
// same share for every class: an unknown character then speaks for none of them.
import { get, set } from '../lib/memory';

const CLASS_COUNT: i32 = 3;
const UNIFORM_SHARE: f64 = 0.01;
const BYTE_VALUES: f64 = 256;

/** Turns counts of each n-gram as the longest at its place into counts of all its occurrences. */
export function addToSuffixes(nodeCount: i32, suffixes: usize, counts: usize): void {
  for (let node = nodeCount - 1; node > 0; node--) {
    const from = CLASS_COUNT * node;
    const to = CLASS_COUNT * get<i32>(suffixes, node);
    for (let label = 0; label < CLASS_COUNT; label++) {
      set<i32>(counts, to + label, get<i32>(counts, to + label) + get<i32>(counts, from + label));
    }
  }
}

function pooledCount(counts: usize, node: i32): i32 {
  let total = 0;
  for (let label = 0; label < CLASS_COUNT; label++) total += get<i32>(counts, CLASS_COUNT * node + label);
  return total;
}

/** Node 0 is the empty n-gram, and nodes rise in length. One that occurs under `fewest` times in all is pruned. */
export function interpolate(
  nodeCount: i32,
  lengths: usize,
  histories: usize,
  suffixes: usize,
  counts: usize,
  fewest: i32,
  longest: i32,
  q: f64,
  probabilities: usize,
): void {
  let weight = (Math.pow(q, longest - 1) * (1 - q)) / (1 - Math.pow(q, longest));
  for (let label = 0; label < CLASS_COUNT; label++) {
    set<f64>(probabilities, label, (weight * UNIFORM_SHARE) / BYTE_VALUES);
  }
  let length = 1;
  for (let node = 1; node < nodeCount; node++) {
    for (; length < (get<u8>(lengths, node) as i32); length++) weight /= q;
    const share = length === 1 ? weight * (1 - UNIFORM_SHARE) : weight;
    const keptShare = pooledCount(counts, node) >= fewest ? share : 0;
    for (let label = 0; label < CLASS_COUNT; label++) {
      const count = get<i32>(counts, CLASS_COUNT * node + label);
      const historyCount = max(get<i32>(counts, CLASS_COUNT * get<i32>(histories, node) + label), 1);
      const shorter = get<f64>(probabilities, CLASS_COUNT * get<i32>(suffixes, node) + label);
      set<f64>(probabilities, CLASS_COUNT * node + label, shorter + (keptShare * count) / historyCount);
    }
  }
}

/** Writes each probability's negative logarithm as a byte, in steps of 1 / `stepsPerBit` bits. */
export function quantize(length: i32, probabilities: usize, stepsPerBit: f64, costs: usize): void {
  for (let index = 0; index < length; index++) {
    const steps = nearest(-Math.log2(get<f64>(probabilities, index)) * stepsPerBit);
    set<u8>(costs, index, min(max(steps, 0), u8.MAX_VALUE) as u8);
  }
}
