/**
 * Turns each `models/NAME.swm` into `generated/models/NAME.swm.js`, for browsers. The file is gzipped before it becomes
 * base64, because base64 hides repeats from a server's compression, and some servers compress nothing.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { isNewerThan, writeModule } from './generated.js';

const files = readdirSync('models').filter((file) => file.endsWith('.swm'));

mkdirSync('generated/models', { recursive: true });
for (const file of files) {
  if (isNewerThan(`generated/models/${file}.js`, [`models/${file}`])) continue;
  writeModule(`generated/models/${file}`, gzipSync(readFileSync(`models/${file}`)).toString('base64'), 'string');
}

const imports = files.map((file) => `  '${basename(file, '.swm')}': () => import('./${file}.js'),\n`);
writeFileSync('generated/models/index.js', `export const MODEL_MODULES = {\n${imports.join('')}};\n`);
