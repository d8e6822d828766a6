import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DataError, UsageError } from '../../base/errors.js';

/** The folder of the jars that a pom copies to `jars/`. Maven runs only the first time, and `onFetch` just before it. */
export async function fetchJars(pomPath: string | URL, onFetch?: () => void): Promise<string> {
  const pom = await readFile(pomPath);
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sentiwasm');
  const jars = join(cache, `jars-${createHash('sha256').update(pom).digest('hex').slice(0, 16)}`);
  if (existsSync(jars)) return jars;
  onFetch?.();
  await mkdir(cache, { recursive: true });
  const project = await mkdtemp(join(cache, 'fetching-'));
  try {
    await writeFile(join(project, 'pom.xml'), pom);
    await runMaven(project);
    // The folder appears whole or not at all; another process may have been first.
    if (!existsSync(jars)) await rename(join(project, 'jars'), jars);
    return jars;
  } finally {
    await rm(project, { recursive: true, force: true });
  }
}

async function runMaven(cwd: string): Promise<void> {
  try {
    await promisify(execFile)('mvn', ['--batch-mode', '--quiet', 'validate'], { cwd });
  } catch (cause) {
    const { code, stdout, message } = cause as NodeJS.ErrnoException & { stdout?: string };
    if (code === 'ENOENT') throw new UsageError('this needs Maven (mvn) and JDK 25 or later on the PATH', { cause });
    throw new DataError(`Maven failed: ${/\[ERROR\] (.*)/.exec(stdout ?? '')?.[1] ?? message}`, { cause });
  }
}
