// Prediction for a three-class C-SVC with the RBF kernel: LIBSVM's one-against-one decision values (Chang and Lin 2011).
//
// Features are 16-bit integers, so a squared distance |x|² + |s|² - 2 x·s is an exact 32-bit integer. That matters:
// coefficients are large and kernel values near 1, so the sum cancels, and everything after the distance is f64.
//
// The support vectors' dense features lie two at a time, as the dot instruction wants:
//   pair 0: [s0.f0 s0.f1  s1.f0 s1.f1 ...]   pair 1: [s0.f2 s0.f3  s1.f2 s1.f3 ...] ...
// A message reads each pair that it has from start to end, which the processor foresees. It does so in blocks of 24
// vectors, whose sums stay in registers; each class is padded to whole blocks. The sparse features are an inverted index.
// A batch works through a tile of blocks while it is in the cache.
import { calibrate } from './lib/calibration';
import { at, get, set } from './lib/memory';

const CLASS_COUNT = 3;
export const BLOCK_VECTORS = 24;
const TILE_VECTORS = 8 * BLOCK_VECTORS;

// exp(-gamma d) is a table entry, for the high bits of d, times a cubic in its low bits. There are so few low bits
// that the cubic's argument is under LARGEST_REST, and its error under 1e-11. The table ends in 0, past exp(-32).
const LARGEST_REST = 1.0 / 256;
const MOST_LOW_BITS = 24;
const TABLE_LENGTH = 1 << 14;
const TABLE = memory.data(8 * TABLE_LENGTH, 16);
/** The cubic's coefficients. V8 would work out computed ones again in every turn of a loop; loaded ones it keeps. */
const CUBIC = memory.data(8 * 4, 16);
/** Smaller entries become 0, so that no product is a subnormal number, which is slow. */
const SMALLEST_ENTRY = 1e-60;

const DISTANCES = memory.data(4 * TILE_VECTORS, 16);
const TABLE_PLACES = memory.data(4 * TILE_VECTORS, 16);

/** A message that waits to be scored. `pairs` lists its non-zero pairs of dense features: two values, byte offset. */
@unmanaged
class Query {
  /** For each class, the sums of kernel values times its vectors' first and second coefficients. */
  sums0: v128;
  sums1: v128;
  sums2: v128;
  pairs: usize;
  pairsEnd: usize;
  /** The sparse part of its product with each support vector. */
  products: usize;
  squaredNorm: i32;
}

export const QUERY_BYTES = 64;

let pairRows: usize = 0;
let featureOrder: usize = 0;
let pairCount = 0;
let paddedCount = 0;
let squaredNorms: usize = 0;
let coefficients: usize = 0;
let classStarts: usize = 0;
let lowBits = 0;
let offsets: usize = 0;
let postedVectors: usize = 0;
let postedValues: usize = 0;
let queries: usize = 0;

export function setDense(rowArray: usize, order: usize, pairs: i32, padded: i32, normArray: usize): void {
  pairRows = rowArray;
  featureOrder = order;
  pairCount = pairs;
  paddedCount = padded;
  squaredNorms = normArray;
}

/** Lays out the feature that is number `rank` in `featureOrder`. Vector `v` has value `column[v]` and lies at `places[v]`. */
export function placeFeature(rank: i32, column: usize, places: usize, count: i32): void {
  const start = at<u32>(pairRows, (rank >> 1) * paddedCount) + (rank & 1) * 2;
  for (let vector = 0; vector < count; vector++) {
    const place = get<u32>(places, vector);
    const value = get<i16>(column, vector) as i32;
    store<i16>(at<u32>(start, place), value);
    set<i32>(squaredNorms, place, get<i32>(squaredNorms, place) + value * value);
  }
}

export function setSparse(offsetArray: usize, vectorArray: usize, valueArray: usize): void {
  offsets = offsetArray;
  postedVectors = vectorArray;
  postedValues = valueArray;
}

/**
 * A vector has two coefficients, one against each other class, in the classes' order. They lie two vectors at a time:
 * [s0.first s1.first s0.second s1.second] ...
 */
export function setKernel(gamma: f64, coefficientArray: usize, startArray: usize): void {
  coefficients = coefficientArray;
  classStarts = startArray;
  set<f64>(CUBIC, 0, 1);
  for (let power = 1; power <= 3; power++) set<f64>(CUBIC, power, (-gamma * get<f64>(CUBIC, power - 1)) / power);
  lowBits = 0;
  while (lowBits < MOST_LOW_BITS && gamma * f64(i32(2) << lowBits) <= LARGEST_REST) lowBits++;
  for (let index = 0; index < TABLE_LENGTH - 1; index++) {
    const entry = Math.exp(-gamma * f64(i32(1) << lowBits) * index);
    set<f64>(TABLE, index, entry < SMALLEST_ENTRY ? 0 : entry);
  }
}

export function setQueries(queryArray: usize, capacity: i32, pairArray: usize, productArray: usize): void {
  queries = queryArray;
  for (let slot = 0; slot < capacity; slot++) {
    queryAt(slot).pairs = at<u64>(pairArray, slot * pairCount);
    queryAt(slot).products = at<i32>(productArray, slot * paddedCount);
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
    const first = get<f32>(dense, get<i32>(featureOrder, 2 * pair)) as i32;
    const second = get<f32>(dense, get<i32>(featureOrder, 2 * pair + 1)) as i32;
    squaredNorm += first * first + second * second;
    store<i32>(end, (first & 0xffff) | (second << 16));
    store<i32>(end, pair * 4 * paddedCount, 4);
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
  const block = at<u32>(pairRows, first);
  const products = at<i32>(query.products, first);
  let sum0 = v128.load(products);
  let sum1 = v128.load(products, 16);
  let sum2 = v128.load(products, 32);
  let sum3 = v128.load(products, 48);
  let sum4 = v128.load(products, 64);
  let sum5 = v128.load(products, 80);
  for (let pair = query.pairs, end = query.pairsEnd; pair < end; pair += 8) {
    const values = v128.load32_splat(pair);
    const vectors = block + load<u32>(pair, 4);
    sum0 = addDot(sum0, values, v128.load(vectors));
    sum1 = addDot(sum1, values, v128.load(vectors, 16));
    sum2 = addDot(sum2, values, v128.load(vectors, 32));
    sum3 = addDot(sum3, values, v128.load(vectors, 48));
    sum4 = addDot(sum4, values, v128.load(vectors, 64));
    sum5 = addDot(sum5, values, v128.load(vectors, 80));
  }
  const queryNorm = i32x4.splat(query.squaredNorm);
  const norms = at<i32>(squaredNorms, first);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms), sum0));
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 16), sum1), 16);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 32), sum2), 32);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 48), sum3), 48);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 64), sum4), 64);
  v128.store(distances, distancesOf(queryNorm, v128.load(norms, 80), sum5), 80);
}

/** Splits each distance into the place of its table entry and, where it stood, its low bits. */
function splitDistances(count: i32): void {
  const shift = lowBits;
  const mask = i32x4.splat((1 << shift) - 1);
  const last = i32x4.splat(TABLE_LENGTH - 1);
  for (let place: usize = 0, end = (4 * count) as usize; place < end; place += 16) {
    const distances = v128.load(place, DISTANCES);
    v128.store(place, i32x4.shl(i32x4.min_u(i32x4.shr_u(distances, shift), last), 3), TABLE_PLACES);
    v128.store(place, v128.and(distances, mask), DISTANCES);
  }
}

function addLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** The sums of the tile's kernel values times their first and their second coefficients. */
function sumKernels(tile: i32, count: i32): v128 {
  const one = v128.load64_splat(CUBIC);
  const linear = v128.load64_splat(CUBIC, 8);
  const square = v128.load64_splat(CUBIC, 16);
  const cube = v128.load64_splat(CUBIC, 24);
  let firstSums = f64x2.splat(0);
  let secondSums = firstSums;
  let coefficient = at<v128>(coefficients, tile);
  for (let place: usize = 0, end = (4 * count) as usize; place < end; place += 8, coefficient += 32) {
    const low = f64x2.convert_low_i32x4_s(v128.load64_zero(place, DISTANCES));
    let cubic = f64x2.add(f64x2.mul(cube, low), square);
    cubic = f64x2.add(f64x2.mul(cubic, low), linear);
    cubic = f64x2.add(f64x2.mul(cubic, low), one);
    const firstEntry = v128.load64_zero(load<u32>(place, TABLE_PLACES), TABLE);
    const entries = v128.load64_lane(load<u32>(place, TABLE_PLACES + 4), firstEntry, 1, TABLE);
    const kernels = f64x2.mul(entries, cubic);
    firstSums = f64x2.add(firstSums, f64x2.mul(kernels, v128.load(coefficient)));
    secondSums = f64x2.add(secondSums, f64x2.mul(kernels, v128.load(coefficient, 16)));
  }
  return f64x2(addLanes(firstSums), addLanes(secondSums));
}

function addTile(query: Query, label: i32, tile: i32, count: i32): void {
  for (let first = 0; first < count; first += BLOCK_VECTORS) {
    measureBlock(query, tile + first, at<u32>(DISTANCES, first));
  }
  splitDistances(count);
  const sums = at<v128>(changetype<usize>(query), label);
  v128.store(sums, f64x2.add(v128.load(sums), sumKernels(tile, count)));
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
  for (let label = 0; label < CLASS_COUNT; label++) {
    const end = get<i32>(classStarts, label + 1);
    for (let tile = get<i32>(classStarts, label); tile < end; tile += TILE_VECTORS) {
      for (let slot = 0; slot < count; slot++) addTile(queryAt(slot), label, tile, min(TILE_VECTORS, end - tile));
    }
  }
  for (let slot = 0; slot < count; slot++) {
    const first = CLASS_COUNT * slot;
    decide(queryAt(slot), rho, at<f64>(decisions, first), at<f64>(scores, first));
    calibrate(at<f64>(scores, first), calibration, at<f64>(probabilities, first));
  }
}
