// The feature vector of the SentiStorm thesis (section 4.6). A message is `count` words, each with a tag and a reading:
// the number of a row that holds the word's term and its scaled score in each lexicon.
import { at, get, set } from './lib/memory';

export const LANES = 4;
export const LEXICON_VALUES = 7;
export const TAG_VALUES = 8;
/** The score of a word that a lexicon lacks. Real scores lie from 0 to 1. */
export const UNLISTED: f32 = -1;

const RAW = 0;
const BOOLEAN = 1;

const NEUTRAL_FROM: f32 = 0.45;
const NEUTRAL_TO: f32 = 0.55;

/**
 * Writes the seven values of four lexica at a time: value `v` of lexicon `l` is `values[v * width + l]`. `width` is the
 * length of a row of `scores`, a multiple of `LANES`.
 */
export function lexiconValues(readings: usize, count: i32, scores: usize, width: i32, values: usize): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let lexicon = 0; lexicon < width; lexicon += LANES) {
    let positives = zero;
    let negatives = zero;
    let listed = zero;
    let sum = zero;
    let strongestPositive = zero;
    let strongestNegative = zero;
    for (let word = 0; word < count; word++) {
      const score = v128.load(at<f32>(scores, get<i32>(readings, word) * width + lexicon));
      const isListed = f32x4.ge(score, zero);
      const isPositive = f32x4.gt(score, f32x4.splat(NEUTRAL_TO));
      const isNegative = v128.and(isListed, f32x4.lt(score, f32x4.splat(NEUTRAL_FROM)));
      positives = f32x4.add(positives, v128.and(one, isPositive));
      negatives = f32x4.add(negatives, v128.and(one, isNegative));
      listed = f32x4.add(listed, v128.and(one, isListed));
      sum = f32x4.add(sum, v128.and(score, isListed));
      strongestPositive = f32x4.pmax(strongestPositive, v128.and(score, isPositive));
      // Measured from the top of the scale, so that the worst score, 0, differs from having no negative word.
      strongestNegative = f32x4.pmax(strongestNegative, v128.and(f32x4.sub(one, score), isNegative));
    }
    v128.store(at<f32>(values, lexicon), positives);
    v128.store(at<f32>(values, width + lexicon), f32x4.sub(listed, f32x4.add(positives, negatives)));
    v128.store(at<f32>(values, 2 * width + lexicon), negatives);
    v128.store(at<f32>(values, 3 * width + lexicon), sum);
    v128.store(at<f32>(values, 4 * width + lexicon), listed);
    v128.store(at<f32>(values, 5 * width + lexicon), strongestPositive);
    v128.store(at<f32>(values, 6 * width + lexicon), strongestNegative);
  }
}

/** Writes the share of the words in each group of tags. `groups` has a group from 0 to `TAG_VALUES` for each word. */
export function tagValues(groups: usize, count: i32, values: usize): void {
  memory.fill(values, 0, (TAG_VALUES + 1) * sizeof<f32>());
  for (let word = 0; word < count; word++) {
    const group = get<u8>(groups, word) as i32;
    set<f32>(values, group, get<f32>(values, group) + 1);
  }
  const total = f32x4.splat(max(count, 1) as f32);
  for (let group = 0; group < TAG_VALUES; group += LANES) {
    v128.store(at<f32>(values, group), f32x4.div(v128.load(at<f32>(values, group)), total));
  }
}

/** Equation 4.4, for terms that occur in `frequencies` of the documents. The base cancels when a vector is normalised. */
export function inverseFrequencies(documents: f64, frequencies: usize, count: i32, idf: usize): void {
  for (let term = 0; term < count; term++) {
    set<f32>(idf, term, Math.log(documents / (get<i32>(frequencies, term) as f64)) as f32);
  }
}

/** Equations 4.1 to 4.3: raw, boolean or logarithmic. */
function termFrequency(scheme: i32, occurrences: f32): f32 {
  if (scheme === BOOLEAN || occurrences === 1) return 1;
  return scheme === RAW ? occurrences : 1 + (Math.log(occurrences) as f32);
}

/**
 * Writes the sparse TF-IDF vector, of unit length, and returns how many entries it has. `terms` has each word's term or
 * -1; `occurrences` has a zero for each term, before and after.
 */
export function tfidf(
  terms: usize,
  count: i32,
  scheme: i32,
  idf: usize,
  occurrences: usize,
  indices: usize,
  values: usize,
): i32 {
  let size = 0;
  for (let word = 0; word < count; word++) {
    const term = get<i32>(terms, word);
    if (term < 0 || get<f32>(idf, term) === 0) continue;
    const earlier = get<u16>(occurrences, term);
    if (earlier === 0) set<i32>(indices, size++, term);
    set<u16>(occurrences, term, earlier + 1);
  }
  let squares: f64 = 0;
  for (let entry = 0; entry < size; entry++) {
    const term = get<i32>(indices, entry);
    const weight = termFrequency(scheme, get<u16>(occurrences, term) as f32) * get<f32>(idf, term);
    set<u16>(occurrences, term, 0);
    set<f32>(values, entry, weight);
    squares += (weight as f64) * (weight as f64);
  }
  const length = f32x4.splat(Math.sqrt(squares) as f32);
  for (let entry = 0; entry < size; entry += LANES) {
    v128.store(at<f32>(values, entry), f32x4.div(v128.load(at<f32>(values, entry)), length));
  }
  return size;
}
