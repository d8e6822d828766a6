/** The ways in which suites time things, all on tinybench. */
import { Bench, type Statistics, type Task } from 'tinybench';

/** Something that is timed on items, one call for each. */
export interface Runner<Item> {
  name: string;
  run(item: Item): unknown;
}

export interface RaceOptions<Item> {
  /** What an item counts for, such as its tokens. By default, 1. */
  size?: (item: Item) => number;
  /** About the most seconds that one runner is given. A slow one gets only the first items of each round. */
  seconds?: number;
}

const ROUNDS = 11;
/** The share of the items that warms a runner up, untimed. */
const WARM_UP_SHARE = 1 / 4;
const ONCE = { iterations: 1, time: 0, warmup: false, throws: true };

/** On a busy machine, `BENCH_CLOCK=cpu` makes races count only this process's time. A browser has no `process`. */
export const USES_CPU_CLOCK = globalThis.process?.env.BENCH_CLOCK === 'cpu';
const now = USES_CPU_CLOCK ? cpuMilliseconds : () => performance.now();

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Results end here, so that the engine cannot leave out the work of making them. */
export let lastResult: unknown;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function latencyOf({ name, result }: Task): Statistics {
  if (result.state !== 'completed') throw new Error(`${name} did not finish`);
  return result.latency;
}

/**
 * Returns a maker of new copies of the items, as they would come from a socket. A string remembers its hash, and a
 * slice of a file its parent's encoding, so shared strings would help or hinder whoever came second.
 */
function copier<Item>(items: readonly Item[]): (start: number, end: number) => Item[] {
  const flat: Item[] = JSON.parse(JSON.stringify(items));
  return (start, end) => structuredClone(flat.slice(start, end));
}

/**
 * Goes round the items for the given seconds, and returns the items a second. One pass is over before the engine has
 * compiled a fast runner.
 */
function warmUp<Item>({ run }: Runner<Item>, items: readonly Item[], seconds: number): number {
  const start = performance.now();
  let done = 0;
  while (performance.now() - start < 1000 * seconds) lastResult = run(items[done++ % items.length]);
  return (1000 * done) / (performance.now() - start);
}

function timeTurn<Item>({ name, run }: Runner<Item>, items: readonly Item[]): number {
  const work = (): void => {
    for (let index = 0; index < items.length; index++) lastResult = run(items[index]);
  };
  return latencyOf(new Bench({ ...ONCE, now }).add(name, work, { async: false }).runSync()[0]).mean / 1000;
}

/**
 * The runners take turns on the same items, and each sees a timed item once, so no cache is warmer than it would be on a
 * stream. Returns each runner's units a second: the median of its rounds.
 */
export function race<Item>(
  runners: readonly Runner<Item>[],
  items: readonly Item[],
  { size = () => 1, seconds = 1 }: RaceOptions<Item> = {},
): Record<string, number> {
  const copy = copier(items);
  const warm = Math.ceil(items.length * WARM_UP_SHARE);
  const rounds = Math.min(ROUNDS, items.length - warm);
  const roundSize = Math.floor((items.length - warm) / rounds);
  const turnSizes = runners.map((runner) => {
    const affordable = (warmUp(runner, copy(0, warm), seconds / 2) * seconds) / rounds;
    return Math.min(Math.ceil(affordable), roundSize);
  });
  const rates = runners.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    const start = warm + round * roundSize;
    for (let turn = 0; turn < runners.length; turn++) {
      const index = (round + turn) % runners.length;
      const share = copy(start, start + turnSizes[index]);
      rates[index].push(share.reduce((sum, item) => sum + size(item), 0) / timeTurn(runners[index], share));
    }
  }
  return Object.fromEntries(runners.map(({ name }, index) => [name, median(rates[index])]));
}

/** Times one call for each item, and returns the median and the 99th percentile in microseconds. */
export function latencies<Item>({ name, run }: Runner<Item>, items: readonly Item[]): { p50: number; p99: number } {
  const copies = copier(items)(0, items.length);
  let next = 0;
  const work = (): void => {
    lastResult = run(copies[next++]);
  };
  const bench = new Bench({ ...ONCE, iterations: items.length }).add(name, work, { async: false });
  const { p50, p99 } = latencyOf(bench.runSync()[0]);
  return { p50: 1000 * p50, p99: 1000 * p99 };
}

/** The jobs take turns, `runs` times each. Returns each job's median in seconds. */
export async function timeJobs<Name extends string>(
  jobs: Record<Name, () => unknown>,
  runs = 1,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(jobs);
  const samples = entries.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    const bench = new Bench(ONCE);
    for (const [name, job] of entries) bench.add(name, job, { async: true });
    for (const [index, task] of (await bench.run()).entries()) samples[index].push(latencyOf(task).mean / 1000);
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index])])) as Record<Name, number>;
}

/** The highest of the named rates that were measured. */
export function fastest(rates: Record<string, number>, names: readonly string[]): number {
  return Math.max(...names.map((name) => rates[name] || 0));
}

/** Cuts the items into lists of `size`, or of fewer if a race would otherwise have too few lists. */
export function batches<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.min(size, Math.ceil(items.length / (2 * ROUNDS)));
  return Array.from({ length: Math.floor(items.length / length) }, (_, index) =>
    items.slice(index * length, (index + 1) * length),
  );
}
