/**
 * `build-js.ts NAME...` bundles `src/` into `dist/NAME/`. Bundling inlines constants across files and keeps start-up to
 * a few reads. The `exports` of package.json say who gets which build, and its `imports` what each condition selects.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import type { BuildOptions } from 'rolldown';
import { bundle } from './bundle.js';
import { kernelFiles } from './kernel-files.js';
import { writeModelModules } from './model-modules.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

const PORTABLE_ENTRIES = { index: 'src/index.ts', accurate: 'src/accurate.ts' };
const LIBRARY_ENTRIES = { ...PORTABLE_ENTRIES, train: 'src/train/index.ts', pool: 'src/threads/pool.ts' };
/** Every build starts its workers from `dist/node/`. */
const PROGRAMS = {
  'train-worker': 'src/train/worker.ts',
  'pool-worker': 'src/threads/worker.ts',
  'http-worker': 'src/services/http/worker.ts',
  cli: 'src/cli/main.ts',
  'cli-worker': 'src/cli/worker.ts',
};

/** Jest and Next's edge runtime run code in a `vm` context, where reading a global is slow enough to dominate loading. */
const LOCAL_MATH = { intro: 'const { Math } = globalThis;' };

function forNode(condition: string, input: BuildOptions['input'], output: BuildOptions['output'] = {}): BuildOptions {
  return {
    input,
    platform: 'node',
    resolve: { conditionNames: [condition, 'node', 'import'] },
    transform: { target: 'node26' },
    external: (id) => packages.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { comments: { legal: true, annotation: true, jsdoc: false }, ...output },
  };
}

/** Modules that import only each other, so a page can use them as they are. */
const BROWSER: BuildOptions = {
  input: PORTABLE_ENTRIES,
  platform: 'browser',
  transform: { target: ['chrome115', 'firefox115', 'safari16.4'] },
  // Compressing would turn `const` into `let`.
  output: { minify: { compress: false, mangle: true } },
};

const BUILDS: Record<string, BuildOptions> = {
  node: forNode('installed', { ...LIBRARY_ENTRIES, ...PROGRAMS }),
  // Jest refuses a dynamic import.
  commonjs: forNode('installed', LIBRARY_ENTRIES, {
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    ...LOCAL_MATH,
  }),
  bundler: forNode('embedded', LIBRARY_ENTRIES),
  browser: BROWSER,
  edge: {
    ...BROWSER,
    resolve: { conditionNames: ['edge', 'browser', 'import'] },
    plugins: [kernelFiles],
    output: { ...BROWSER.output, ...LOCAL_MATH },
  },
};

writeModelModules();
for (const name of process.argv.slice(2)) {
  await bundle(`dist/${name}`, BUILDS[name]);
  if (BUILDS[name].output?.format === 'cjs') writeFileSync(`dist/${name}/package.json`, '{ "type": "commonjs" }\n');
}
