/** Bundles `src/` into `dist/node/`. Bundling inlines constants across files and keeps start-up to a few reads. */
import { readFileSync } from 'node:fs';
import { bundle } from './bundle.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

const NODE_ENTRIES = {
  index: 'src/index.ts',
  train: 'src/train/index.ts',
  'train-worker': 'src/train/worker.ts',
  pool: 'src/threads/pool.ts',
  'pool-worker': 'src/threads/worker.ts',
  'http-worker': 'src/services/http/worker.ts',
  cli: 'src/cli/main.ts',
  'cli-worker': 'src/cli/worker.ts',
};

const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

await bundle('dist/node', {
  input: NODE_ENTRIES,
  platform: 'node',
  transform: { target: 'node20' },
  external: (id) => packages.some((name) => id === name || id.startsWith(`${name}/`)),
  output: { comments: { legal: true, annotation: true, jsdoc: false } },
});
