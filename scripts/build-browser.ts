/** Bundles `src/` into `dist/browser/`: modules that import only each other, so a page can use them as they are. */
import { bundle } from './bundle.js';

await bundle('dist/browser', {
  input: 'src/index.ts',
  platform: 'browser',
  transform: { target: ['chrome115', 'firefox115', 'safari16.4'] },
  // Compressing would turn `const` into `let`.
  output: { minify: { compress: false, mangle: true } },
});
