/** Writes the modules in `generated/`, through which binary files reach the bundles. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A short name for the contents of `files`. */
export function digestOf(files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Writes `PATH.js`, whose default export is `value`, and its types. */
export function writeModule(path: string, value: unknown, type: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${path}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
}
