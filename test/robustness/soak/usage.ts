import { setTimeout } from 'node:timers/promises';

const MEGABYTE = 1e6;

/** Processor time, which other work on the machine hardly changes. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The megabytes of objects, arrays and WASM memories that are still in use. */
export async function liveMegabytes(): Promise<number> {
  for (let round = 0; round < 2; round++) {
    (globalThis.gc as () => void)();
    // Buffers are freed on another thread.
    await setTimeout(50);
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / MEGABYTE;
}

export function peakMegabytes(): number {
  return Math.round((1024 * process.resourceUsage().maxRSS) / MEGABYTE);
}
