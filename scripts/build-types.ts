/**
 * Writes `dist/types/`: the declarations that the package's entry points reach, and no others. TypeScript takes a file's
 * kind of module from its folder, so the CommonJS build gets a copy.
 */
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

const entries = readFileSync('package.json', 'utf8').match(/dist\/types\/[^"]+\.d\.ts/g) ?? [];

/** The declarations of every source file, by the path that each would have. */
function emitDeclarations(): Map<string, string> {
  const { config } = ts.readConfigFile('tsconfig.build.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve('.'));
  const declarations = new Map<string, string>();
  const { diagnostics } = ts.createProgram(fileNames, options).emit(undefined, (path, text) => {
    declarations.set(resolve(path), text);
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  return declarations;
}

function importsOf(path: string, text: string): string[] {
  const specifiers = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  const foreign = specifiers.find((specifier) => !specifier.startsWith('.'));
  if (foreign) throw new Error(`${path} imports ${foreign}, whose types a user may not have`);
  return specifiers.map((specifier) => resolve(dirname(path), specifier.replace(/\.js$/, '.d.ts')));
}

const declarations = emitDeclarations();
const reached = new Set(entries.map((entry) => resolve(entry)));

for (const folder of ['dist/types', 'dist/commonjs/types']) rmSync(folder, { recursive: true, force: true });
for (const path of reached) {
  const text = declarations.get(path);
  if (text === undefined) throw new Error(`no source file makes ${path}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  for (const imported of importsOf(path, text)) reached.add(imported);
}
cpSync('dist/types', 'dist/commonjs/types', { recursive: true });
