/**
 * Turns each `models/NAME.swm` into modules, through which it reaches browsers and bundles. A module holds a piece of the
 * file, gzipped before it becomes base64, because base64 hides repeats from a server's compression. All builds share one
 * copy, which lies inside the browser's so that its folder can be served alone. `generated/models/` has their lists.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { digestOf } from './generated.js';

export const PIECES_FOLDER = 'dist/browser/models';

/** `accurate` comes in many pieces, so that a page can show how its download is going. */
const ACCURATE_PIECES = 20;

/** Returns the pieces' file names. They hold a digest, so no cache can mix two versions, and one that exists is current. */
function writePieces(name: string): string[] {
  const path = `models/${name}.swm`;
  const [bytes, digest] = [readFileSync(path), digestOf([path])];
  const count = name === 'accurate' ? ACCURATE_PIECES : 1;
  const length = Math.ceil(bytes.length / count);
  return Array.from({ length: count }, (_, index) => {
    const file = `${name}.swm-${digest}-${index + 1}of${count}.js`;
    if (existsSync(`${PIECES_FOLDER}/${file}`)) return file;
    const piece = gzipSync(bytes.subarray(index * length, (index + 1) * length));
    writeFileSync(`${PIECES_FOLDER}/${file}`, `export default "${piece.toString('base64')}";\n`);
    return file;
  });
}

function listOf(files: string[], refer: (path: string) => string): string {
  return `[${files.map((file) => refer(`'../../${PIECES_FOLDER}/${file}'`)).join(', ')}]`;
}

export function writeModelModules(): void {
  for (const folder of [PIECES_FOLDER, 'generated/models']) mkdirSync(folder, { recursive: true });
  const names = readdirSync('models').flatMap((file) => (file.endsWith('.swm') ? basename(file, '.swm') : []));
  const pieces = Object.fromEntries(names.map((name) => [name, writePieces(name)]));
  const current = Object.values(pieces).flat();
  for (const file of readdirSync(PIECES_FOLDER)) if (!current.includes(file)) rmSync(`${PIECES_FOLDER}/${file}`);

  const { accurate = [], ...small } = pieces;
  const importsOf = (files: string[]): string => listOf(files, (path) => `() => import(${path})`);
  const entries = Object.entries(small).map(([name, files]) => `'${name}': ${importsOf(files)}`);
  const lists = {
    index: `export const MODEL_PIECES = { ${entries.join(', ')} };`,
    accurate: `export default ${importsOf(accurate)};`,
    'accurate-urls': `export default ${listOf(accurate, (path) => `new URL(${path}, import.meta.url)`)};`,
  };
  for (const [name, code] of Object.entries(lists)) writeFileSync(`generated/models/${name}.js`, `${code}\n`);
}
