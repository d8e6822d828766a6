/** Bundles `src/` into `dist/node/`. Bundling inlines constants across files and keeps start-up to a few reads. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

const NODE_ENTRIES = {
  index: 'src/index.ts',
  train: 'src/train/index.ts',
  'train-worker': 'src/train/worker.ts',
  pool: 'src/stream/pool.ts',
  'pool-worker': 'src/stream/worker.ts',
  cli: 'src/cli/main.ts',
  'cli-worker': 'src/cli/worker.ts',
};

rmSync('dist/node', { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(Object.entries(NODE_ENTRIES).filter(([, path]) => existsSync(path))),
  outdir: 'dist/node',
  platform: 'node',
  target: 'node20',
  format: 'esm',
  bundle: true,
  splitting: true,
  minifySyntax: true,
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
});
