// Prediction for a three-class C-SVC with the RBF kernel: LIBSVM's one-against-one decision values (Chang and Lin 2011).
//
// Features are 16-bit integers, so a squared distance |x|² + |s|² - 2 x·s is an exact 32-bit integer. That matters:
// coefficients are large and kernel values near 1, so the sum cancels, and everything after the distance is f64.
//
// The support vectors' dense features lie in blocks of 32 vectors, two features at a time, as the dot instruction wants:
//   block 0: [s0.f0 s0.f1  s1.f0 s1.f1 ... s31.f0 s31.f1] [s0.f2 s0.f3 ...] ...   block 1: [s32.f0 s32.f1 ...] ...
// Their sparse features are an inverted index. A batch works through a tile of blocks while it is in the cache.
import { calibrate } from './lib/calibration';
import { at, get, set } from './lib/memory';

const CLASS_COUNT = 3;
const BLOCK_VECTORS = 32;
const TILE_VECTORS = 256;
const PAIR_BYTES = 4 * BLOCK_VECTORS;

// exp(-gamma d) is the product of three table entries, one for each field of the bits of d.
const FIELD_BITS = 10;
const FIELD_VALUES = 1 << FIELD_BITS;
const TOP_FIELD_VALUES = 1 << (32 - 2 * FIELD_BITS);
const LOW_TABLE = memory.data(8 * FIELD_VALUES, 16);
const MIDDLE_TABLE = memory.data(8 * FIELD_VALUES, 16);
const TOP_TABLE = memory.data(8 * TOP_FIELD_VALUES, 16);
/** Smaller factors become 0, so that no product is a subnormal number, which is slow. */
const SMALLEST_FACTOR = 1e-60;

const DISTANCES = memory.data(4 * TILE_VECTORS, 16);

/** A message that waits to be scored. `pairs` lists its non-zero pairs of dense features: byte offset, two values. */
@unmanaged
class Query {
  /** For each class, the sums of kernel values times its vectors' two coefficients. */
  sums0: v128;
  sums1: v128;
  sums2: v128;
  pairs: usize;
  pairsEnd: usize;
  /** The sparse part of its product with each support vector. */
  products: usize;
  squaredNorm: i32;
}

const QUERY_BYTES = 64;

let blocks: usize = 0;
let pairCount = 0;
let paddedCount = 0;
let squaredNorms: usize = 0;
let coefficients: usize = 0;
let classEnds: usize = 0;
let offsets: usize = 0;
let postedVectors: usize = 0;
let postedValues: usize = 0;
let queries: usize = 0;

export function setDense(blockArray: usize, pairs: i32, padded: i32, normArray: usize): void {
  blocks = blockArray;
  pairCount = pairs;
  paddedCount = padded;
  squaredNorms = normArray;
}

export function setSparse(offsetArray: usize, vectorArray: usize, valueArray: usize): void {
  offsets = offsetArray;
  postedVectors = vectorArray;
  postedValues = valueArray;
}

/** The vectors are sorted by class. Each has two coefficients, one against each other class, in the classes' order. */
export function setKernel(gamma: f64, coefficientArray: usize, endArray: usize): void {
  coefficients = coefficientArray;
  classEnds = endArray;
  fillTable(LOW_TABLE, FIELD_VALUES, gamma);
  fillTable(MIDDLE_TABLE, FIELD_VALUES, gamma * FIELD_VALUES);
  fillTable(TOP_TABLE, TOP_FIELD_VALUES, gamma * FIELD_VALUES * FIELD_VALUES);
}

export function setQueries(queryArray: usize, capacity: i32, pairArray: usize, productArray: usize): void {
  queries = queryArray;
  for (let slot = 0; slot < capacity; slot++) {
    queryAt(slot).pairs = at<u64>(pairArray, slot * pairCount);
    queryAt(slot).products = at<i32>(productArray, slot * paddedCount);
  }
}

function fillTable(table: usize, length: i32, rate: f64): void {
  for (let index = 0; index < length; index++) {
    const factor = Math.exp(-rate * index);
    set<f64>(table, index, factor < SMALLEST_FACTOR ? 0 : factor);
  }
}

function queryAt(slot: i32): Query {
  return changetype<Query>(queries + slot * QUERY_BYTES);
}

/** Takes a row of whole numbers (as f32; `dense` has an even length) as number `slot` of the batch. */
export function put(slot: i32, dense: usize, indices: usize, values: usize, count: i32): void {
  const query = queryAt(slot);
  query.squaredNorm = putDense(query, dense) + putSparse(query.products, indices, values, count);
}

function putDense(query: Query, dense: usize): i32 {
  let end = query.pairs;
  let squaredNorm = 0;
  for (let pair = 0; pair < pairCount; pair++) {
    const first = get<f32>(dense, 2 * pair) as i32;
    const second = get<f32>(dense, 2 * pair + 1) as i32;
    squaredNorm += first * first + second * second;
    store<i32>(end, pair * PAIR_BYTES);
    store<i32>(end, (first & 0xffff) | (second << 16), 4);
    end += (first | second) !== 0 ? 8 : 0;
  }
  query.pairsEnd = end;
  return squaredNorm;
}

function putSparse(products: usize, indices: usize, values: usize, count: i32): i32 {
  memory.fill(products, 0, 4 * paddedCount);
  let squaredNorm = 0;
  for (let entry = 0; entry < count; entry++) {
    const feature = get<i32>(indices, entry);
    const value = get<f32>(values, entry) as i32;
    squaredNorm += value * value;
    const end = get<i32>(offsets, feature + 1);
    for (let posting = get<i32>(offsets, feature); posting < end; posting++) {
      const product = at<i32>(products, get<u16>(postedVectors, posting));
      store<i32>(product, load<i32>(product) + value * (get<i16>(postedValues, posting) as i32));
    }
  }
  return squaredNorm;
}

function addDot(sum: v128, values: v128, vectors: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(values, vectors));
}

function distancesOf(queryNorm: v128, norms: v128, products: v128): v128 {
  return i32x4.sub(i32x4.add(queryNorm, norms), i32x4.add(products, products));
}

/** Writes the squared distances from the query to the block of vectors that starts at `first`. */
function measureBlock(query: Query, first: i32, distances: usize): void {
  const block = at<i32>(blocks, first * pairCount);
  const products = at<i32>(query.products, first);
  let sum0 = v128.load(products);
  let sum1 = v128.load(products, 16);
  let sum2 = v128.load(products, 32);
  let sum3 = v128.load(products, 48);
  let sum4 = v128.load(products, 64);
  let sum5 = v128.load(products, 80);
  let sum6 = v128.load(products, 96);
  let sum7 = v128.load(products, 112);
  for (let pair = query.pairs, end = query.pairsEnd; pair < end; pair += 8) {
    const vectors = block + load<u32>(pair);
    const values = v128.load32_splat(pair, 4);
    sum0 = addDot(sum0, values, v128.load(vectors));
    sum1 = addDot(sum1, values, v128.load(vectors, 16));
    sum2 = addDot(sum2, values, v128.load(vectors, 32));
    sum3 = addDot(sum3, values, v128.load(vectors, 48));
    sum4 = addDot(sum4, values, v128.load(vectors, 64));
    sum5 = addDot(sum5, values, v128.load(vectors, 80));
    sum6 = addDot(sum6, values, v128.load(vectors, 96));
    sum7 = addDot(sum7, values, v128.load(vectors, 112));
  }
  const queryNorm = i32x4.splat(query.squaredNorm);
  const norms = at<i32>(squaredNorms, first);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms), sum0));
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 16), sum1), 16);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 32), sum2), 32);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 48), sum3), 48);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 64), sum4), 64);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 80), sum5), 80);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 96), sum6), 96);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 112), sum7), 112);
}

/** Adds to `sums` the kernel values of the tile's vectors from `first` up to `end`, times their coefficients. */
function addKernels(sums: v128, tile: i32, first: i32, end: i32): v128 {
  let coefficient = at<v128>(coefficients, first);
  for (let place = 4 * (first - tile), last = 4 * (end - tile); place < last; place += 4) {
    const distance = load<u32>(place, DISTANCES);
    const low = load<f64>((distance & (FIELD_VALUES - 1)) << 3, LOW_TABLE);
    const middle = load<f64>(((distance >> FIELD_BITS) & (FIELD_VALUES - 1)) << 3, MIDDLE_TABLE);
    const top = load<f64>((distance >> (2 * FIELD_BITS)) << 3, TOP_TABLE);
    sums = f64x2.add(sums, f64x2.mul(f64x2.splat(low * middle * top), v128.load(coefficient)));
    coefficient += 16;
  }
  return sums;
}

function addTile(query: Query, tile: i32): void {
  const end = min(tile + TILE_VECTORS, paddedCount);
  for (let first = tile; first < end; first += BLOCK_VECTORS) {
    measureBlock(query, first, at<u32>(DISTANCES, first - tile));
  }
  const end0 = get<i32>(classEnds, 0);
  const end1 = get<i32>(classEnds, 1);
  query.sums0 = addKernels(query.sums0, tile, tile, min(end, end0));
  query.sums1 = addKernels(query.sums1, tile, max(tile, end0), min(end, end1));
  query.sums2 = addKernels(query.sums2, tile, max(tile, end1), min(end, get<i32>(classEnds, 2)));
}

/** A class's score is its worst margin against another, so the class that wins both its votes alone scores above 0. */
function decide(query: Query, rho: usize, decisions: usize, scores: usize): void {
  const decision01 = f64x2.extract_lane(query.sums0, 0) + f64x2.extract_lane(query.sums1, 0) - get<f64>(rho, 0);
  const decision02 = f64x2.extract_lane(query.sums0, 1) + f64x2.extract_lane(query.sums2, 0) - get<f64>(rho, 1);
  const decision12 = f64x2.extract_lane(query.sums1, 1) + f64x2.extract_lane(query.sums2, 1) - get<f64>(rho, 2);
  set<f64>(decisions, 0, decision01);
  set<f64>(decisions, 1, decision02);
  set<f64>(decisions, 2, decision12);
  set<f64>(scores, 0, min(decision01, decision02));
  set<f64>(scores, 1, min(-decision01, decision12));
  set<f64>(scores, 2, min(-decision02, -decision12));
}

/** Writes three decision values, scores and probabilities for each of the first `count` slots. */
export function score(
  count: i32,
  rho: usize,
  calibration: usize,
  decisions: usize,
  scores: usize,
  probabilities: usize,
): void {
  for (let slot = 0; slot < count; slot++) memory.fill(changetype<usize>(queryAt(slot)), 0, 16 * CLASS_COUNT);
  for (let tile = 0; tile < paddedCount; tile += TILE_VECTORS) {
    for (let slot = 0; slot < count; slot++) addTile(queryAt(slot), tile);
  }
  for (let slot = 0; slot < count; slot++) {
    const first = CLASS_COUNT * slot;
    decide(queryAt(slot), rho, at<f64>(decisions, first), at<f64>(scores, first));
    calibrate(at<f64>(scores, first), calibration, at<f64>(probabilities, first));
  }
}
