/**
 * Copies into `dist/types/` those of `tsc`'s declarations that the package's entry points reach, and no others.
 * TypeScript takes a file's kind of module from its folder, so the CommonJS build gets a copy.
 */
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The `outDir` of tsconfig.build.json. */
const EMITTED = '.cache/types';
const FOLDERS = ['dist/types', 'dist/commonjs/types'];
const COMMENT = /\/\*.*?\*\//gs;
const SPECIFIER = /(?<=\b(?:from |import[ (])['"])[^'"]+/g;

function importsOf(path: string): string[] {
  const specifiers = readFileSync(join(EMITTED, path), 'utf8').replace(COMMENT, '').match(SPECIFIER) ?? [];
  const foreign = specifiers.find((specifier) => !specifier.startsWith('.'));
  if (foreign) throw new Error(`${path} imports ${foreign}, whose types a user may not have`);
  return specifiers.map((specifier) => join(dirname(path), specifier.replace(/\.js$/, '.d.ts')));
}

const reached = new Set(readFileSync('package.json', 'utf8').match(/(?<=dist\/types\/)[^"]+\.d\.ts/g));

for (const folder of FOLDERS) rmSync(folder, { recursive: true, force: true });
for (const path of reached) {
  for (const folder of FOLDERS) cpSync(join(EMITTED, path), join(folder, path));
  for (const imported of importsOf(path)) reached.add(imported);
}
rmSync(EMITTED, { recursive: true });
