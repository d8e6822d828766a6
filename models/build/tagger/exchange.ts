/*
 * Word classes by the exchange algorithm (Kneser and Ney 1993). It has the objective of Brown clustering, the likelihood
 * of a class bigram model, at a small part of the cost: each word in turn moves to the class that raises
 *
 *   sum of f(count of each pair of classes) - 2 * sum of f(count of each class),   where f(n) = n log n.
 */
const TABULATED = 2 ** 16;
const N_LOG_N = Float64Array.from({ length: TABULATED }, (_, count) => count && count * Math.log(count));

export function nLogN(count: number): number {
  return count < TABULATED ? N_LOG_N[count] : count * Math.log(count);
}

/** For each word, the words on one side of its uses. */
interface Neighbours {
  offsets: Int32Array;
  words: Int32Array;
}

function neighboursOf(tokens: Int32Array, wordCount: number, step: 1 | -1): Neighbours {
  const offsets = new Int32Array(wordCount + 1);
  const first = step === 1 ? 0 : 1;
  const last = first + tokens.length - 1;
  for (let index = first; index < last; index++) offsets[tokens[index] + 1]++;
  for (let word = 0; word < wordCount; word++) offsets[word + 1] += offsets[word];
  const next = offsets.slice();
  const words = new Int32Array(tokens.length - 1);
  for (let index = first; index < last; index++) words[next[tokens[index]]++] = tokens[index + step];
  return { offsets, words };
}

/** The counts of pairs of classes, seen from one side, and those of the word that is being moved. */
class Side {
  /** At `neighbour * classCount + own`, so that trying every class for a word reads along a row. */
  readonly pairs: Int32Array;
  readonly wordPairs: Int32Array;
  present: number[] = [];

  constructor(
    private readonly neighbours: Neighbours,
    private readonly classCount: number,
  ) {
    this.pairs = new Int32Array(classCount * classCount);
    this.wordPairs = new Int32Array(classCount);
  }

  /** Counts the word's neighbours by class. Those that have no class yet are left out. */
  gather(word: number, classes: Int32Array): void {
    const { offsets, words } = this.neighbours;
    for (const neighbour of this.present) this.wordPairs[neighbour] = 0;
    this.present = [];
    for (let entry = offsets[word]; entry < offsets[word + 1]; entry++) {
      const neighbour = classes[words[entry]];
      if (neighbour >= 0 && words[entry] !== word && this.wordPairs[neighbour]++ === 0) this.present.push(neighbour);
    }
  }

  /** Adds the gathered pairs to class `own`, or takes them away, in this side's counts and in their mirror image. */
  shift(own: number, sign: number, opposite: Side): void {
    for (const neighbour of this.present) {
      const count = sign * this.wordPairs[neighbour];
      this.pairs[neighbour * this.classCount + own] += count;
      opposite.pairs[own * this.classCount + neighbour] += count;
    }
  }

  addGains(gains: Float64Array): void {
    const { pairs, classCount } = this;
    for (const neighbour of this.present) {
      const added = this.wordPairs[neighbour];
      const row = neighbour * classCount;
      for (let own = 0; own < classCount; own++)
        gains[own] += nLogN(pairs[row + own] + added) - nLogN(pairs[row + own]);
    }
  }
}

export interface Classes {
  /** Each word's class. */
  classes: Int32Array;
  /** For each class, how often each class stands before it, and then how often each stands after it. */
  contexts: Int32Array[];
}

/** `tokens` numbers the words from the most frequent down. The first start in a class each, and the rest in the last. */
export function exchange(tokens: Int32Array, wordCount: number, classCount: number, passes: number): Classes {
  const left = new Side(neighboursOf(tokens, wordCount, -1), classCount);
  const right = new Side(neighboursOf(tokens, wordCount, 1), classCount);
  const classes = new Int32Array(wordCount).fill(-1);
  const wordCounts = new Int32Array(wordCount);
  for (const word of tokens) wordCounts[word]++;
  const classCounts = new Int32Array(classCount);
  const gains = new Float64Array(classCount);

  const shift = (word: number, sign: number): void => {
    left.shift(classes[word], sign, right);
    right.shift(classes[word], sign, left);
    classCounts[classes[word]] += sign * wordCounts[word];
  };
  const bestClass = (word: number): number => {
    for (let own = 0; own < classCount; own++) {
      gains[own] = 2 * (nLogN(classCounts[own]) - nLogN(classCounts[own] + wordCounts[word]));
      // The pair of a class with itself grows from both sides at once.
      const [both, before, after] = [left.pairs[own * classCount + own], left.wordPairs[own], right.wordPairs[own]];
      if (before && after)
        gains[own] += nLogN(both + before + after) - nLogN(both + before) - nLogN(both + after) + nLogN(both);
    }
    left.addGains(gains);
    right.addGains(gains);
    return gains.reduce((best, gain, own) => (gain > gains[best] ? own : best), 0);
  };

  for (let word = 0; word < wordCount; word++) {
    left.gather(word, classes);
    right.gather(word, classes);
    classes[word] = Math.min(word, classCount - 1);
    shift(word, 1);
  }
  for (let pass = 0; pass < passes; pass++) {
    for (let word = 0; word < wordCount; word++) {
      left.gather(word, classes);
      right.gather(word, classes);
      shift(word, -1);
      classes[word] = bestClass(word);
      shift(word, 1);
    }
  }
  const rowOf = ({ pairs }: Side, own: number): Int32Array => pairs.subarray(own * classCount, (own + 1) * classCount);
  const contexts = Array.from(classCounts, (_, own) => Int32Array.of(...rowOf(right, own), ...rowOf(left, own)));
  return { classes, contexts };
}
