import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { builtPath } from './packages.js';

export function isInstalled(command: string): boolean {
  return spawnSync(command, ['--help'], { stdio: 'ignore' }).error === undefined;
}

/** Runs a program to its end, and returns what it printed. A failure is an error. */
export function runCommand(command: string, args: readonly string[]): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (error || status !== 0) throw new Error(`${command} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}

/** Bundles a file of `probes/` so that plain Node runs it, with no loader's time or memory added. Returns its path. */
export function bundleProbe(source: string, folder: string): string {
  const outfile = join(folder, basename(source).replace(/\.ts$/, '.mjs'));
  buildSync({ entryPoints: [source], outfile, bundle: true, platform: 'node', format: 'esm' });
  return outfile;
}

/** Returns a function that runs `classify` from one file to another, and gives its process's peak memory in MB. */
export function peakOfClassify(folder: string): (input: string, output: string) => number {
  const probe = pathToFileURL(bundleProbe('bench/probes/peak-memory.ts', folder)).href;
  return (input, output) => {
    const printed = runCommand(process.execPath, [
      '--import',
      probe,
      builtPath('cli'),
      'classify',
      input,
      '--out',
      output,
    ]);
    return (1024 * Number(printed)) / 1e6;
  };
}
