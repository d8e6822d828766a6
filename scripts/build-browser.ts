/** Bundles `src/` into `dist/browser/`: modules that import only each other, so a page can use them as they are. */
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist/browser', { recursive: true, force: true });
await build({
  entryPoints: ['src/index.ts'],
  outdir: 'dist/browser',
  platform: 'browser',
  target: ['chrome115', 'firefox115', 'safari16.4'],
  format: 'esm',
  bundle: true,
  splitting: true,
  minify: true,
});
