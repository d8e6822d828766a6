/**
 * Lets words with like vectors share a row. Prediction is bound by memory, and a few thousand rows stay in the
 * processor's cache where one for each word would not. Frequent words keep rows of their own.
 */
import { DIMENSIONS, FOLDED } from '../../../src/core/network.js';

const REFINEMENTS = 5;

interface Cluster {
  members: number[];
  centre: Float32Array;
  /** The weighted sum of squared distances to the centre. */
  error: number;
}

class Points {
  constructor(
    private readonly vectors: Float32Array,
    private readonly weights: Float32Array,
    /** How much the network cares for each dimension. */
    private readonly importance: Float32Array,
  ) {}

  vector(row: number): Float32Array {
    return this.vectors.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
  }

  distance(row: number, centre: Float32Array): number {
    let sum = 0;
    for (let index = 0; index < DIMENSIONS; index++) {
      const difference = this.vectors[row * DIMENSIONS + index] - centre[index];
      sum += this.importance[index] * difference * difference;
    }
    return sum;
  }

  cluster(members: number[]): Cluster {
    const total = members.reduce((sum, row) => sum + this.weights[row], 0);
    const centre = new Float32Array(DIMENSIONS);
    for (const row of members) {
      const share = this.weights[row] / total;
      for (let index = 0; index < DIMENSIONS; index++) centre[index] += share * this.vectors[row * DIMENSIONS + index];
    }
    const error = members.reduce((sum, row) => sum + this.weights[row] * this.distance(row, centre), 0);
    return { members, centre, error: members.length > 1 ? error : 0 };
  }

  /** Two-means, started from the member that adds most to the error. */
  bisect({ members, centre }: Cluster): Cluster[] {
    const cost = (row: number): number => this.weights[row] * this.distance(row, centre);
    let centres = [this.vector(members.reduce((worst, row) => (cost(row) > cost(worst) ? row : worst))), centre];
    let halves: Cluster[] = [];
    for (let round = 0; round < REFINEMENTS; round++) {
      const sides: number[][] = [[], []];
      for (const row of members)
        sides[this.distance(row, centres[0]) < this.distance(row, centres[1]) ? 0 : 1].push(row);
      halves = sides.map((side) => this.cluster(side));
      centres = halves.map((half) => half.centre);
    }
    return halves;
  }
}

/** The squared length of each dimension's filter weights, which come first in `weights`. */
function importanceOf(weights: Float32Array): Float32Array {
  return Float32Array.from({ length: DIMENSIONS }, (_, index) =>
    weights.subarray(index * FOLDED, (index + 1) * FOLDED).reduce((sum, weight) => sum + weight * weight, 0),
  );
}

/** Splits the worst cluster until there are `rowCount` rows; the first `fixedRows` stay as they are. */
export function shareRows(
  network: { vectors: Float32Array; weights: Float32Array },
  uses: Float32Array,
  fixedRows: number,
  rowCount: number,
): { newRowOf: Int32Array; vectors: Float32Array } {
  const points = new Points(network.vectors, uses, importanceOf(network.weights));
  const rows = [...uses.keys()];
  const clusters = [points.cluster(rows.slice(fixedRows))];
  while (fixedRows + clusters.length < rowCount) {
    const worst = clusters.reduce((found, { error }, index) => (error > clusters[found].error ? index : found), 0);
    const [first, second] = points.bisect(clusters[worst]);
    clusters[worst] = first;
    clusters.push(second);
  }

  const newRowOf = new Int32Array(uses.length);
  const vectors = new Float32Array(rowCount * DIMENSIONS);
  const fixed = rows.slice(0, fixedRows).map((row) => points.cluster([row]));
  for (const [row, { members, centre }] of [...fixed, ...clusters].entries()) {
    vectors.set(centre, row * DIMENSIONS);
    for (const member of members) newRowOf[member] = row;
  }
  return { newRowOf, vectors };
}
