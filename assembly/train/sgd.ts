// Stochastic gradient descent on
//   penalty(w) + sum over rows of cost * max(0, 1 - target * w·x)
// for the three one-against-the-rest problems together, one in each lane; `weights` and `costs` are laid out as in
// newton.ts. The L2 penalty shrinks one scale that all weights share (Bottou 2012). The L1 penalty is paid when a
// weight is next used, and never takes it past 0 (Tsuruoka, Tsujii and Ananiadou 2009).
import { at, get } from '../lib/memory';

let dense: usize = 0;
let denseCount = 0;
let offsets: usize = 0;
let indices: usize = 0;
let values: usize = 0;
let costs: usize = 0;
let weights: usize = 0;
/** For each weight, the signed sum of the L1 penalties that it has paid. */
let paid: usize = 0;
let isL1 = false;

/** The true weights, but for the intercept, are the stored ones times this. */
let scale = 1.0;
/** The L1 penalty that each weight could have paid so far. */
let owed = 0.0;

export function setRows(denseArray: usize, count: i32, offsetArray: usize, indexArray: usize, valueArray: usize): void {
  dense = denseArray;
  denseCount = count;
  offsets = offsetArray;
  indices = indexArray;
  values = valueArray;
}

export function start(costArray: usize, weightArray: usize, paidArray: usize, l1: bool): void {
  costs = costArray;
  weights = weightArray;
  paid = paidArray;
  isL1 = l1;
  scale = 1;
  owed = 0;
}

function times(vector: v128, value: usize): v128 {
  return f32x4.mul(vector, v128.load32_splat(value));
}

function marginOf(row: i32): v128 {
  let sum = f32x4.splat(0);
  for (let feature = 0; feature < denseCount; feature++) {
    sum = f32x4.add(sum, times(get<v128>(weights, 1 + feature), at<f32>(dense, row * denseCount + feature)));
  }
  for (let entry = get<i32>(offsets, row), end = get<i32>(offsets, row + 1); entry < end; entry++) {
    sum = f32x4.add(sum, times(get<v128>(weights, 1 + denseCount + get<i32>(indices, entry)), at<f32>(values, entry)));
  }
  return f32x4.add(get<v128>(weights, 0), f32x4.mul(sum, f32x4.splat(scale as f32)));
}

function payL1(column: i32, weight: v128): v128 {
  const zero = f32x4.splat(0);
  const due = f32x4.splat(owed as f32);
  const already = get<v128>(paid, column);
  const lowered = f32x4.pmax(zero, f32x4.sub(weight, f32x4.add(due, already)));
  const raised = f32x4.pmin(zero, f32x4.add(weight, f32x4.sub(due, already)));
  const after = v128.or(v128.and(lowered, f32x4.gt(weight, zero)), v128.and(raised, f32x4.lt(weight, zero)));
  v128.store(at<v128>(paid, column), f32x4.add(already, f32x4.sub(after, weight)));
  return after;
}

function move(column: i32, change: v128): void {
  const weight = f32x4.add(get<v128>(weights, column), change);
  v128.store(at<v128>(weights, column), isL1 ? payL1(column, weight) : weight);
}

function learn(row: i32, rate: f64): void {
  const cost = get<v128>(costs, row);
  const signedMargin = v128.xor(marginOf(row), v128.and(cost, f32x4.splat(-0.0)));
  const step = v128.and(f32x4.mul(cost, f32x4.splat(rate as f32)), f32x4.lt(signedMargin, f32x4.splat(1)));
  if (!v128.any_true(step)) return;
  v128.store(at<v128>(weights, 0), f32x4.add(get<v128>(weights, 0), step));
  const storedStep = f32x4.div(step, f32x4.splat(scale as f32));
  for (let feature = 0; feature < denseCount; feature++) {
    move(1 + feature, times(storedStep, at<f32>(dense, row * denseCount + feature)));
  }
  for (let entry = get<i32>(offsets, row), end = get<i32>(offsets, row + 1); entry < end; entry++) {
    move(1 + denseCount + get<i32>(indices, entry), times(storedStep, at<f32>(values, entry)));
  }
}

/** Visits `count` rows in the given order, while the learning rate falls from `firstRate` to `lastRate`. */
export function epoch(order: usize, count: i32, firstRate: f64, lastRate: f64): void {
  for (let turn = 0; turn < count; turn++) {
    const rate = firstRate + ((lastRate - firstRate) * turn) / count;
    if (isL1) owed += rate / count;
    else scale *= 1 - rate / count;
    learn(get<i32>(order, turn), rate);
  }
}

/** Settles the penalties, so that the stored weights are the true ones. */
export function finish(columnCount: i32): void {
  for (let column = 1; column < columnCount; column++) {
    const weight = get<v128>(weights, column);
    v128.store(at<v128>(weights, column), isL1 ? payL1(column, weight) : f32x4.mul(weight, f32x4.splat(scale as f32)));
  }
}
