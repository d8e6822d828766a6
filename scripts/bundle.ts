import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { posix } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'rolldown';
import { constantBindings } from './constant-bindings.js';
import { PIECES_FOLDER } from './model-modules.js';

/** These, with all that they import statically, make one chunk: whatever `load()` and the default model run. */
const CORE = /src[\\/](?:model[\\/]load|model[\\/]load-tagger|text[\\/]tokenize)\.ts$/;

/** Leaves the models' modules where they are, and points the chunks in `folder` at them. */
function sharedModels(folder: string): Plugin {
  const pieces = `./${posix.relative(folder, PIECES_FOLDER)}`.replace('./../', '../');
  return {
    name: 'shared-models',
    resolveId: (id) => (id.includes(PIECES_FOLDER) ? { id: `${pieces}/${posix.basename(id)}`, external: true } : null),
  };
}

/**
 * Bundles into `folder`. Speed rests on V8 seeing constants: so numbers are inlined, top-level `const` stays `const`
 * (esbuild makes it `var`), and the hot path crosses no chunk boundary.
 */
export async function bundle(folder: string, { output, plugins, ...options }: BuildOptions): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isFile()) rmSync(`${folder}/${entry.name}`);
  }
  await build({
    ...options,
    plugins: [plugins, sharedModels(folder), constantBindings],
    makeAbsoluteExternalsRelative: false,
    optimization: { inlineConst: { mode: 'all', pass: 4 } },
    // A warning, such as one of an import that was not found, means a broken bundle.
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    output: {
      format: 'esm',
      // One character past Latin-1 would double the size of the source in the engine, and slow its parsing.
      charset: 'ascii',
      ...output,
      dir: folder,
      topLevelVar: false,
      chunkFileNames: '[name]-[hash].js',
      codeSplitting: { groups: [{ name: 'core', test: CORE }] },
    },
  });
}
