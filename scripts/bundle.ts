import { rmSync } from 'node:fs';
import { type BuildOptions, build } from 'rolldown';
import { constantBindings } from './constant-bindings.js';

/** These, with all that they import statically, make one chunk: whatever `load()` and the default model run. */
const CORE = /src[\\/](?:model[\\/]load|text[\\/]tokenize|recipes[\\/]default[\\/]index)\.ts$/;

/**
 * Bundles into `folder`. Speed rests on V8 seeing constants: so numbers are inlined, top-level `const` stays `const`
 * (esbuild makes it `var`), and the hot path crosses no chunk boundary.
 */
export async function bundle(folder: string, { output, ...options }: BuildOptions): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await build({
    ...options,
    plugins: [constantBindings],
    optimization: { inlineConst: { mode: 'all', pass: 4 } },
    // A warning, such as one of an import that was not found, means a broken bundle.
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    output: {
      ...output,
      dir: folder,
      format: 'esm',
      topLevelVar: false,
      chunkFileNames: '[name]-[hash].js',
      codeSplitting: { groups: [{ name: 'core', test: CORE }] },
    },
  });
}
