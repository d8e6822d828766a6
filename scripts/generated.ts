/** Writes the modules in `generated/`, through which binary files reach the bundles. */
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function isNewerThan(output: string, inputs: string[]): boolean {
  return inputs.every((input) => modified(input) < modified(output));
}

/** Writes `PATH.js`, whose default export is `value`, and its types. */
export function writeModule(path: string, value: unknown, type: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${path}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
}
