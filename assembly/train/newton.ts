// The steps of a proximal Newton method with coordinate descent (newGLMNET: Yuan, Ho and Lin 2012), which minimises
//   penalty(w) + sum over rows of cost * loss(target * w·x)
// for the L1 or L2 penalty and the logistic or squared hinge loss. The three one-against-the-rest problems are solved
// together: every array of vectors has a lane for each class, and a fourth that stays 0.
//
// Column 0 is the intercept's, all ones, and is not penalised. The dense columns follow, then the sparse ones.
// Dense features such as counts and sums are nearly collinear, which would make coordinate descent over the rows crawl,
// so their block is solved on its small Gram matrix.
// `costs` holds cost * target, with targets of ±1; a row whose cost is 0 is left out.
import { at, get, set } from '../lib/memory';

export const LANES = 4;
const CLASS_COUNT = 3;
/** Keeps a step finite in a column that has no curvature. */
const SMALLEST_CURVATURE: f32 = 1e-6;
/** The squared hinge is flat past the margin. A little curvature there keeps steps from overshooting. */
const FLAT_CURVATURE = 0.02;

/** Keeps the Gram matrix positive definite despite rounding. */
const GRAM_DAMPING: f32 = 1.0002;
const MOST_GRAM_SWEEPS = 200;
const GRAM_TOLERANCE = 1e-4;

let rowCount = 0;
let denseCount = 0;
let columnCount = 0;
let dense: usize = 0;
let offsets: usize = 0;
let rows: usize = 0;
let values: usize = 0;
let isLogistic = false;
let isL1 = false;

// By row.
let costs: usize = 0;
let margins: usize = 0;
let slopes: usize = 0;
let curvatures: usize = 0;
let marginSteps: usize = 0;
// By column.
let weights: usize = 0;
let proposed: usize = 0;
let diagonal: usize = 0;
// By dense column.
let blockSlopes: usize = 0;
let blockStart: usize = 0;
let gram: usize = 0;

export function setObjective(logistic: bool, l1: bool): void {
  isLogistic = logistic;
  isL1 = l1;
}

export function setDense(columns: usize, count: i32, length: i32): void {
  dense = columns;
  denseCount = count;
  rowCount = length;
}

export function setSparse(offsetArray: usize, rowArray: usize, valueArray: usize, count: i32): void {
  offsets = offsetArray;
  rows = rowArray;
  values = valueArray;
  columnCount = denseCount + count;
}

export function setRowState(costArray: usize, marginArray: usize, scratch: usize): void {
  costs = costArray;
  margins = marginArray;
  slopes = scratch;
  curvatures = at<v128>(scratch, rowCount);
  marginSteps = at<v128>(scratch, 2 * rowCount);
}

export function setBlockState(scratch: usize): void {
  blockSlopes = scratch;
  blockStart = at<v128>(scratch, denseCount);
  gram = at<v128>(scratch, 2 * denseCount);
}

export function setColumnState(weightArray: usize, scratch: usize): void {
  weights = weightArray;
  proposed = scratch;
  diagonal = at<v128>(scratch, columnCount);
}

function setLanes(array: usize, index: i32, lanes: v128): void {
  v128.store(at<v128>(array, index), lanes);
}

function addProduct(sum: v128, value: usize, lanes: v128): v128 {
  return f32x4.add(sum, f32x4.mul(v128.load32_splat(value), lanes));
}

/** The sum over a dense column of its values times the vectors of their rows. */
function denseDot(column: i32, byRow: usize): v128 {
  let value = at<f32>(dense, column * rowCount);
  const end = at<f32>(value, rowCount);
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (; value + 16 <= end; value += 16, byRow += 64) {
    sum0 = f32x4.add(sum0, f32x4.mul(v128.load32_splat(value), v128.load(byRow)));
    sum1 = f32x4.add(sum1, f32x4.mul(v128.load32_splat(value, 4), v128.load(byRow, 16)));
    sum2 = f32x4.add(sum2, f32x4.mul(v128.load32_splat(value, 8), v128.load(byRow, 32)));
    sum3 = f32x4.add(sum3, f32x4.mul(v128.load32_splat(value, 12), v128.load(byRow, 48)));
  }
  for (; value < end; value += 4, byRow += 16) sum0 = addProduct(sum0, value, v128.load(byRow));
  return f32x4.add(f32x4.add(sum0, sum1), f32x4.add(sum2, sum3));
}

/** The same for a sparse column, or for the squares of its values. */
function sparseDot(column: i32, byRow: usize, squared: bool): v128 {
  let sum = f32x4.splat(0);
  const end = get<i32>(offsets, column - denseCount + 1);
  for (let entry = get<i32>(offsets, column - denseCount); entry < end; entry++) {
    let lanes = get<v128>(byRow, get<i32>(rows, entry));
    if (squared) lanes = f32x4.mul(lanes, v128.load32_splat(at<f32>(values, entry)));
    sum = addProduct(sum, at<f32>(values, entry), lanes);
  }
  return sum;
}

function addToRow(byRow: usize, row: i32, value: usize, step: v128, scales: usize): void {
  let change = f32x4.mul(v128.load32_splat(value), step);
  if (scales) change = f32x4.mul(change, get<v128>(scales, row));
  setLanes(byRow, row, f32x4.add(get<v128>(byRow, row), change));
}

/** Adds `step` times a column to the rows' vectors, each times its row's entry of `scales` unless that is 0. */
function addColumn(column: i32, step: v128, byRow: usize, scales: usize): void {
  if (column < denseCount) {
    const entries = at<f32>(dense, column * rowCount);
    for (let row = 0, end = rowCount; row < end; row++) addToRow(byRow, row, at<f32>(entries, row), step, scales);
    return;
  }
  const end = get<i32>(offsets, column - denseCount + 1);
  for (let entry = get<i32>(offsets, column - denseCount); entry < end; entry++) {
    addToRow(byRow, get<i32>(rows, entry), at<f32>(values, entry), step, scales);
  }
}

function differentiate(index: i32): void {
  const cost = get<f32>(costs, index) as f64;
  const margin = copysign(1.0, cost) * get<f32>(margins, index);
  if (isLogistic) {
    const error = 1 / (1 + Math.exp(margin));
    set<f32>(slopes, index, (-cost * error) as f32);
    set<f32>(curvatures, index, (abs(cost) * error * (1 - error)) as f32);
  } else {
    set<f32>(slopes, index, (-2 * cost * max(0.0, 1 - margin)) as f32);
    set<f32>(curvatures, index, (2 * abs(cost) * (margin < 1 ? 1.0 : FLAT_CURVATURE)) as f32);
  }
}

function fillGram(): void {
  const weighted = marginSteps;
  for (let column = 0; column < denseCount; column++) {
    memory.fill(weighted, 0, (rowCount as usize) << 4);
    addColumn(column, f32x4.splat(1), weighted, curvatures);
    for (let other = 0; other <= column; other++) {
      const product = denseDot(other, weighted);
      setLanes(gram, column * denseCount + other, product);
      setLanes(gram, other * denseCount + column, product);
    }
    const own = f32x4.mul(get<v128>(gram, column * denseCount + column), f32x4.splat(GRAM_DAMPING));
    setLanes(gram, column * denseCount + column, f32x4.add(own, f32x4.splat(SMALLEST_CURVATURE)));
  }
}

/** Makes a quadratic model of the loss around the weights. */
export function approximate(): void {
  for (let row = 0; row < rowCount; row++) {
    for (let lane = 0; lane < CLASS_COUNT; lane++) differentiate(LANES * row + lane);
  }
  fillGram();
  for (let column = denseCount; column < columnCount; column++) {
    setLanes(diagonal, column, f32x4.add(sparseDot(column, curvatures, true), f32x4.splat(SMALLEST_CURVATURE)));
  }
  memory.copy(proposed, weights, (columnCount as usize) << 4);
}

/** The weight that minimises the model along one column. */
function minimiser(column: i32, weight: v128, slope: v128, curvature: v128): v128 {
  const pull = f32x4.sub(f32x4.mul(curvature, weight), slope);
  const one = f32x4.splat(1);
  if (column === 0) return f32x4.div(pull, curvature);
  if (!isL1) return f32x4.div(pull, f32x4.add(curvature, one));
  return f32x4.div(f32x4.sub(pull, f32x4.pmax(f32x4.neg(one), f32x4.pmin(one, pull))), curvature);
}

/** Moves one column's proposed weight to its minimiser, and returns the step. */
function descend(column: i32, slope: v128, curvature: v128): v128 {
  const weight = get<v128>(proposed, column);
  const best = minimiser(column, weight, slope, curvature);
  setLanes(proposed, column, best);
  return f32x4.sub(best, weight);
}

function isMove(step: v128): bool {
  return v128.any_true(f32x4.abs(step));
}

/** About how much a step lowers the model, over all classes. */
function fallOf(step: v128, curvature: v128): f64 {
  const fall = f32x4.mul(curvature, f32x4.mul(step, step));
  return 0.5 * (f32x4.extract_lane(fall, 0) + f32x4.extract_lane(fall, 1) + f32x4.extract_lane(fall, 2));
}

function sweepGram(): f64 {
  let fall = 0.0;
  for (let column = 0; column < denseCount; column++) {
    const products = at<v128>(gram, column * denseCount);
    const step = descend(column, get<v128>(blockSlopes, column), get<v128>(products, column));
    fall += fallOf(step, get<v128>(products, column));
    for (let other = 0; other < denseCount; other++) {
      const change = f32x4.mul(step, get<v128>(products, other));
      setLanes(blockSlopes, other, f32x4.add(get<v128>(blockSlopes, other), change));
    }
  }
  return fall;
}

/** Minimises the model over all dense columns. Returns about how much it fell. `slopes` follows the proposal. */
export function solveDense(): f64 {
  memory.copy(blockStart, proposed, (denseCount as usize) << 4);
  for (let column = 0; column < denseCount; column++) setLanes(blockSlopes, column, denseDot(column, slopes));
  let total = 0.0;
  for (let sweep = 0; sweep < MOST_GRAM_SWEEPS; sweep++) {
    const fall = sweepGram();
    total += fall;
    if (fall <= GRAM_TOLERANCE * total) break;
  }
  for (let column = 0; column < denseCount; column++) {
    const step = f32x4.sub(get<v128>(proposed, column), get<v128>(blockStart, column));
    if (isMove(step)) addColumn(column, step, slopes, curvatures);
  }
  return total;
}

/** Minimises the model along each sparse column in the given order, and returns as `solveDense` does. */
export function sweepSparse(order: usize): f64 {
  let fall = 0.0;
  for (let turn = 0; turn < columnCount - denseCount; turn++) {
    const column = denseCount + get<i32>(order, turn);
    const curvature = get<v128>(diagonal, column);
    const step = descend(column, sparseDot(column, slopes, false), curvature);
    if (!isMove(step)) continue;
    addColumn(column, step, slopes, curvatures);
    fall += fallOf(step, curvature);
  }
  return fall;
}

/** Works out how the proposal would change the margins. */
export function project(): void {
  memory.fill(marginSteps, 0, (rowCount as usize) << 4);
  for (let column = 0; column < columnCount; column++) {
    const step = f32x4.sub(get<v128>(proposed, column), get<v128>(weights, column));
    if (isMove(step)) addColumn(column, step, marginSteps, 0);
  }
}

function weightAfter(index: i32, share: f32): f32 {
  return (1 - share) * get<f32>(weights, index) + share * get<f32>(proposed, index);
}

function marginAfter(index: i32, share: f32): f32 {
  return get<f32>(margins, index) + share * get<f32>(marginSteps, index);
}

function loss(margin: f64): f64 {
  if (isLogistic) return max(0.0, -margin) + Math.log(1 + Math.exp(-abs(margin)));
  return margin < 1 ? (1 - margin) * (1 - margin) : 0;
}

/** One class's objective, `share` of the way to the proposal. */
export function objective(lane: i32, share: f32): f64 {
  let total = 0.0;
  for (let column = 1; column < columnCount; column++) {
    const weight = weightAfter(LANES * column + lane, share) as f64;
    total += isL1 ? abs(weight) : 0.5 * weight * weight;
  }
  for (let index = lane; index < LANES * rowCount; index += LANES) {
    const cost = get<f32>(costs, index) as f64;
    total += abs(cost) * loss(copysign(1.0, cost) * marginAfter(index, share));
  }
  return total;
}

export function advance(lane: i32, share: f32): void {
  for (let index = lane; index < LANES * columnCount; index += LANES)
    set<f32>(weights, index, weightAfter(index, share));
  for (let index = lane; index < LANES * rowCount; index += LANES) set<f32>(margins, index, marginAfter(index, share));
}
