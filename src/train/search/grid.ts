import { UsageError } from '../../base/errors.js';
import { COST, GAMMA, type Learner } from '../learners/options.js';
import type { Rule } from '../option-rules.js';

/** The values to try, rising. A linear learner has no gammas. */
export interface SearchGrid {
  costs: number[];
  gammas?: number[];
}

export interface Candidate {
  cost: number;
  gamma?: number;
}

function everyOtherPowerOfTwo(first: number, last: number): number[] {
  return Array.from({ length: (last - first) / 2 + 1 }, (_, index) => 2 ** (first + 2 * index));
}

/** The grid that Hsu, Chang and Lin's guide to LIBSVM recommends. */
const RBF_COSTS = everyOtherPowerOfTwo(-5, 15);
const RBF_GAMMAS = everyOtherPowerOfTwo(-15, 3);
const LINEAR_COSTS = everyOtherPowerOfTwo(-9, 5);

function rising(values: number[]): number[] {
  return [...new Set(values)].sort((one, other) => one - other);
}

export function coarseGrid(learner: Learner, { costs, gammas }: Partial<SearchGrid>): SearchGrid {
  if (learner === 'rbf-svm') return { costs: rising(costs ?? RBF_COSTS), gammas: rising(gammas ?? RBF_GAMMAS) };
  if (gammas) throw new UsageError(`only the rbf-svm learner has gammas, and this search is for ${learner}`);
  return { costs: rising(costs ?? LINEAR_COSTS) };
}

/** `best` and the values halfway, on a log scale, to its neighbours. At an end, the axis is taken to go on. */
function around(best: number, axis: number[], rule: Rule): number[] {
  if (axis.length === 1) return axis;
  const [below, above] = [axis[axis.indexOf(best) - 1], axis[axis.indexOf(best) + 1]];
  const down = Math.sqrt(below ? best / below : above / best);
  const up = Math.sqrt(above ? above / best : best / below);
  return [best / down, best, best * up].filter(rule.accepts);
}

export function fineGrid({ costs, gammas }: SearchGrid, best: Candidate): SearchGrid {
  return { costs: around(best.cost, costs, COST), gammas: gammas && around(best.gamma as number, gammas, GAMMA) };
}

export function candidatesOf({ costs, gammas }: SearchGrid): Candidate[] {
  return costs.flatMap((cost) => gammas?.map((gamma) => ({ cost, gamma })) ?? [{ cost }]);
}
