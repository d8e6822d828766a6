import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { builtPath } from './packages.js';

/** Runs a `sentiwasm` command that stays up, for as long as `use` takes. It is ready once it prints `ready`. */
export async function withService<T>(
  args: string[],
  ready: RegExp,
  use: (match: RegExpExecArray) => Promise<T>,
): Promise<T> {
  const child = spawn(process.execPath, [builtPath('cli'), ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  let said = '';
  try {
    for await (const line of createInterface({ input: child.stderr })) {
      const match = ready.exec(line);
      if (match) return await use(match);
      said = line;
    }
    throw new Error(`sentiwasm ${args[0]} did not start: ${said}`);
  } finally {
    child.stderr.resume();
    child.kill();
    await closed;
  }
}

/** `count` items: the given ones, over and over. */
export function cycled<Item>(items: readonly Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) => items[index % items.length]);
}

export function toJsonLines(texts: readonly string[]): string {
  return texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
}
