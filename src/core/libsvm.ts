import { instantiateLibsvm, type LibsvmModule } from '../platform/libsvm.js';
import type { FeatureRows } from './feature-row.js';

const C_SVC = 0;
const RBF = 2;
/** With LIBSVM's default of 100, ten thousand rows take several times as long. It is allocated only as it is used. */
const CACHE_MEGABYTES = 600;
const TOLERANCE = 1e-3;

/** An `svm_node` is an index, padding and a value. */
const NODE_BYTES = 16;
/** Where the fields of `svm_model` lie, after its copy of the parameters. */
const MODEL_FIELDS = { vectorCount: 100, vectors: 104, coefficients: 108, rho: 112 };

export interface SvcProblem {
  rows: FeatureRows;
  /** What every value of `rows` is multiplied by. */
  unit: number;
  /** The rows to train on, sorted by class. */
  chosen: readonly number[];
  labels: Uint8Array;
  /** The weight of each class that occurs, in the classes' order. */
  weights: ReadonlyMap<number, number>;
  cost: number;
  gamma: number;
}

/** LIBSVM's model, in its own layout. */
export interface SvcSolution {
  /** The rows that are support vectors, sorted by class. */
  support: number[];
  /** For k classes, k - 1 coefficients of each support vector. */
  coefficients: Float64Array[];
  /** One for each pair of classes. */
  rho: Float64Array;
}

function writeIntegers(libsvm: LibsvmModule, integers: readonly number[]): number {
  const address = libsvm._malloc(4 * integers.length);
  libsvm.HEAP32.set(integers, address / 4);
  return address;
}

function writeDoubles(libsvm: LibsvmModule, doubles: readonly number[]): number {
  const address = libsvm._malloc(8 * doubles.length);
  libsvm.HEAPF64.set(doubles, address / 8);
  return address;
}

/** A row's non-zero features as LIBSVM wants them: numbered from 1, dense before sparse, in rising order. */
export function libsvmEntries(rows: FeatureRows, row: number, unit: number): [index: number, value: number][] {
  const { denseCount, dense, offsets, indices, values } = rows;
  const entries: [number, number][] = [];
  for (let feature = 0; feature < denseCount; feature++) {
    entries.push([1 + feature, unit * dense[row * denseCount + feature]]);
  }
  for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
    entries.push([1 + denseCount + indices[entry], unit * values[entry]]);
  }
  return entries.filter(([, value]) => value !== 0).sort(([one], [other]) => one - other);
}

function writeNodes(libsvm: LibsvmModule, entries: [number, number][]): number {
  const address = libsvm._malloc(NODE_BYTES * (entries.length + 1));
  for (const [node, [index, value]] of [...entries, [-1, 0]].entries()) {
    libsvm.HEAP32[(address + NODE_BYTES * node) / 4] = index;
    libsvm.HEAPF64[(address + NODE_BYTES * node) / 8 + 1] = value;
  }
  return address;
}

function writeParameters(libsvm: LibsvmModule, { gamma, cost, weights }: SvcProblem): number {
  const unused = 0;
  const shrinking = 1;
  const probability = 0;
  return libsvm._make_param(
    ...[C_SVC, RBF, unused, gamma, unused, unused, CACHE_MEGABYTES, cost, TOLERANCE, unused, shrinking, probability],
    ...[weights.size, writeIntegers(libsvm, [...weights.keys()]), writeDoubles(libsvm, [...weights.values()])],
  );
}

/** Trains a C-SVC with the RBF kernel. `cost` and `gamma` reach LIBSVM as 32-bit numbers. */
export async function trainSvc(problem: SvcProblem): Promise<SvcSolution> {
  const { rows, unit, chosen, labels, weights } = problem;
  const libsvm = await instantiateLibsvm();
  const nodes = chosen.map((row) => writeNodes(libsvm, libsvmEntries(rows, row, unit)));
  const targets = chosen.map((row) => labels[row]);
  const samples = writeIntegers(libsvm, [chosen.length, writeDoubles(libsvm, targets), writeIntegers(libsvm, nodes)]);
  const model = libsvm._train_model(samples, writeParameters(libsvm, problem));

  const field = (name: keyof typeof MODEL_FIELDS): number => libsvm.HEAP32[(model + MODEL_FIELDS[name]) / 4];
  const integers = (at: number, count: number): number[] => [...libsvm.HEAP32.subarray(at / 4, at / 4 + count)];
  const doubles = (at: number, count: number): Float64Array => libsvm.HEAPF64.slice(at / 8, at / 8 + count);
  const rowAt = new Map(nodes.map((address, index) => [address, chosen[index]]));
  const count = field('vectorCount');
  return {
    support: integers(field('vectors'), count).map((address) => rowAt.get(address) as number),
    coefficients: integers(field('coefficients'), weights.size - 1).map((address) => doubles(address, count)),
    rho: doubles(field('rho'), (weights.size * (weights.size - 1)) / 2),
  };
}
