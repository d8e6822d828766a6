/** Writes the modules in `generated/`, through which binary files reach the bundles. */
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function isNewerThan(output: string, inputs: string[]): boolean {
  return inputs.every((input) => modified(input) < modified(output));
}

/** Writes `PATH.js`, whose default export is `bytes` in base64, and its types. */
export function writeBinaryModule(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.js`, `export default '${Buffer.from(bytes).toString('base64')}';\n`);
  writeFileSync(`${path}.d.ts`, 'declare const base64: string;\nexport default base64;\n');
}
