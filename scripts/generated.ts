/** Writes the modules in `generated/`, through which binary files reach the bundles. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A short name for the contents of `files`. */
export function digestOf(files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Runs `make`, which says whether it succeeded, unless `path` was last made from these very `files`. */
export async function unlessFresh(
  path: string,
  files: string[],
  make: () => boolean | Promise<boolean>,
): Promise<void> {
  const [stamp, digest] = [`${path}.digest`, digestOf(files)];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  if (await make()) writeFileSync(stamp, digest);
  else process.exitCode = 1;
}

/** Writes `PATH.js`, whose default export is `value`, and its types. */
export function writeModule(path: string, value: unknown, type: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${path}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
}
