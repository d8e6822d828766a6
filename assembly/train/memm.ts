// Fits a MEMM's weights: multinomial logistic regression over binary features, minimising
//
//   sum over words of -log P(tag | features) + l2 / 2 * |w|^2 + l1 * |w|
//
// by AdaGrad with a proximal step (Duchi, Hazan and Singer 2011) and feature dropout (Wager, Wang and Liang 2013).
// A row is one feature's weight for each tag. Each use of a row pays its share of the penalty, so the step stays sparse.
import { at, get, set } from '../lib/memory';

const TAG_COUNT = 25;
export const ROW_LANES = 28;
const ROW_BYTES = 4 * ROW_LANES;
const VECTOR_BYTES = 16;
const MOST_ACTIVE_ROWS = 512;
/** An example is this many ids of lists of rows, and then its tag. */
export const LISTS_PER_EXAMPLE = 4;
const RATE: f32 = 0.2;
/** Added to each sum of squared gradients, so that a tiny first gradient makes a tiny step. */
const DAMPING: f32 = 0.1;

let listOffsets: usize = 0;
let listRows: usize = 0;
/** For each row, 1 over the number of its uses in an epoch. */
let shares: usize = 0;
let weights: usize = 0;
let squares: usize = 0;
let randomState: u32 = 1;

const active = memory.data(4 * MOST_ACTIVE_ROWS, VECTOR_BYTES);
const gradient = memory.data(ROW_BYTES, VECTOR_BYTES);

export function configure(offsets: usize, rows: usize, sharesAt: usize, weightsAt: usize, squaresAt: usize): void {
  listOffsets = offsets;
  listRows = rows;
  shares = sharesAt;
  weights = weightsAt;
  squares = squaresAt;
}

/** One pass over the examples in the given order. `seed` is not 0. */
export function epoch(examples: usize, order: usize, count: i32, l1: f32, l2: f32, dropout: f32, seed: u32): void {
  randomState = seed;
  const boost: f32 = 1 / (1 - dropout);
  for (let index = 0; index < count; index++) {
    const example = at<i32>(examples, get<i32>(order, index) * (LISTS_PER_EXAMPLE + 1));
    const rowCount = chooseRows(example, ((dropout as f64) * u32.MAX_VALUE) as u32);
    sumRows(rowCount);
    turnScoresIntoGradient(get<i32>(example, LISTS_PER_EXAMPLE), boost);
    for (let entry = 0; entry < rowCount; entry++) {
      const row = get<i32>(active, entry);
      const share = boost * get<f32>(shares, row);
      update(row, l1 * share, l2 * share);
    }
  }
}

function nextRandom(): u32 {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 17;
  randomState ^= randomState << 5;
  return randomState;
}

/** Lists in `active` the example's rows that dropout spares. */
function chooseRows(example: usize, threshold: u32): i32 {
  let count = 0;
  for (let part = 0; part < LISTS_PER_EXAMPLE; part++) {
    const list = get<i32>(example, part);
    for (let entry = get<i32>(listOffsets, list); entry < get<i32>(listOffsets, list + 1); entry++) {
      set<i32>(active, count, get<i32>(listRows, entry));
      count += i32(nextRandom() >= threshold);
    }
  }
  return count;
}

function sumRows(count: i32): void {
  for (let offset = 0; offset < ROW_BYTES; offset += VECTOR_BYTES) {
    let sum = f32x4.splat(0);
    for (let entry = 0; entry < count; entry++) {
      sum = f32x4.add(sum, v128.load(weights + get<i32>(active, entry) * ROW_BYTES + offset));
    }
    v128.store(gradient + offset, sum);
  }
}

function turnScoresIntoGradient(gold: i32, boost: f32): void {
  let highest = get<f32>(gradient, 0);
  for (let tag = 1; tag < TAG_COUNT; tag++) highest = max<f32>(highest, get<f32>(gradient, tag));
  let total: f32 = 0;
  for (let tag = 0; tag < TAG_COUNT; tag++) {
    // The floor keeps the squares of gradients from becoming denormal numbers, which are slow.
    const factor = Mathf.exp(max<f32>(boost * (get<f32>(gradient, tag) - highest), -30));
    set<f32>(gradient, tag, factor);
    total += factor;
  }
  for (let tag = 0; tag < TAG_COUNT; tag++) {
    set<f32>(gradient, tag, boost * (get<f32>(gradient, tag) / total - f32(tag === gold)));
  }
}

function update(row: i32, l1: f32, l2: f32): void {
  for (let offset = 0; offset < ROW_BYTES; offset += VECTOR_BYTES) {
    const cell = row * ROW_BYTES + offset;
    const slope = v128.load(gradient + offset);
    const square = f32x4.add(v128.load(squares + cell), f32x4.mul(slope, slope));
    const stiffness = f32x4.mul(f32x4.sqrt(f32x4.add(square, f32x4.splat(DAMPING))), f32x4.splat(1 / RATE));
    const pull = f32x4.sub(f32x4.mul(stiffness, v128.load(weights + cell)), slope);
    const absorbed = f32x4.pmax(f32x4.splat(-l1), f32x4.pmin(f32x4.splat(l1), pull));
    v128.store(squares + cell, square);
    v128.store(weights + cell, f32x4.div(f32x4.sub(pull, absorbed), f32x4.add(stiffness, f32x4.splat(l2))));
  }
}
