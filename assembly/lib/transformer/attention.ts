// Self-attention. A piece's row holds its queries, its keys and its values, each `WIDTH` long; queries come scaled.
import { at, get, set } from '../memory';
import { addProduct, exponential, setVector, vectorAt } from '../network';
import { largestLane, sumOfLanes } from './rows';
import { HEAD_WIDTH, MOST_PIECES, WIDTH } from './shape';

const ROW = 3 * WIDTH;
/** `addProduct` works on this many columns at a time. */
const BLOCK = 32;

/** One head's keys, a block of pieces at a time: [ block ][ dimension ][ piece ]. */
const keys = memory.data(4 * HEAD_WIDTH * MOST_PIECES, 64);
const values = memory.data(4 * MOST_PIECES * HEAD_WIDTH, 64);
const shares = memory.data(4 * (MOST_PIECES + 4), 16);
const zeros = memory.data(4 * BLOCK, 16);

function gatherHead(rows: usize, count: i32): void {
  for (let piece = 0; piece < count; piece++) {
    const column = at<f32>(keys, (piece & -BLOCK) * HEAD_WIDTH + (piece & (BLOCK - 1)));
    const row = at<f32>(rows, piece * ROW);
    for (let index = 0; index < HEAD_WIDTH; index++) set<f32>(column, index * BLOCK, get<f32>(row, WIDTH + index));
    for (let index = 0; index < HEAD_WIDTH; index += 4) {
      setVector(values, piece * HEAD_WIDTH + index, vectorAt(row, 2 * WIDTH + index));
    }
  }
}

/** Turns the first `count` of `shares` from scores into their softmax. */
function share(count: i32): void {
  setVector(shares, count, f32x4.splat(-1e30));
  let largest = vectorAt(shares, 0);
  for (let piece = 4; piece < count; piece += 4) largest = f32x4.pmax(largest, vectorAt(shares, piece));
  largest = f32x4.splat(largestLane(largest));
  let sum = f32x4.splat(0);
  for (let piece = 0; piece < count; piece += 4) {
    // The floor keeps products clear of subnormal numbers, which are slow.
    const odds = exponential(f32x4.pmax(f32x4.splat(-30), f32x4.sub(vectorAt(shares, piece), largest)));
    setVector(shares, piece, odds);
    sum = f32x4.add(sum, odds);
  }
  const factor = f32x4.splat(1 / sumOfLanes(sum));
  for (let piece = 0; piece < count; piece += 4) setVector(shares, piece, f32x4.mul(vectorAt(shares, piece), factor));
}

export function attend(results: usize, rows: usize, count: i32): void {
  for (let head = 0; head < WIDTH; head += HEAD_WIDTH) {
    gatherHead(at<f32>(rows, head), count);
    for (let piece = 0; piece < count; piece++) {
      const query = at<f32>(rows, piece * ROW + head);
      for (let first = 0; first < count; first += BLOCK) {
        addProduct(at<f32>(shares, first), zeros, query, 1, HEAD_WIDTH, at<f32>(keys, first * HEAD_WIDTH), BLOCK);
      }
      share(count);
      addProduct(at<f32>(results, piece * WIDTH + head), zeros, shares, 1, count, values, HEAD_WIDTH);
    }
  }
}
