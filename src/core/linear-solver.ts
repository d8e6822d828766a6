/** Training kernels keep a lane for each class and a fourth that is unused. */
export const LANES = 4;

/** Solves the three one-against-the-rest problems of some rows. */
export interface LinearSolver {
  /** `LANES` for each row: its cost if it is of the lane's class, and otherwise minus its cost; 0 leaves it out. */
  readonly costs: Float32Array;
  /** `LANES` for the intercept, for each dense feature and for each sparse one. */
  readonly weights: Float32Array;
  /** If `warm`, it may start from the last solution. */
  solve(warm: boolean): void;
}
