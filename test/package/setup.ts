/** Packs the package once, for all the test files of this folder. */
import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './install.js';

export default async function setup({ provide }) {
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const scratch = mkdtempSync(join(tmpdir(), 'sentiwasm-package-'));
  await run('.', ['npm', 'pack', '--pack-destination', scratch]);
  provide('scratch', scratch);
  provide('tarball', join(scratch, `${name}-${version}.tgz`));
  return () => rm(scratch, { recursive: true });
}
