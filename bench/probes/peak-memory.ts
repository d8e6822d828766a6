/** Loaded with `--import`, it prints the process's peak resident memory in KiB as it exits. */
import { readFileSync, writeSync } from 'node:fs';

function peak(): number {
  // On Linux `maxRSS` starts from the size of the parent process, which here holds the corpora.
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
}

process.on('exit', () => writeSync(1, String(peak())));
