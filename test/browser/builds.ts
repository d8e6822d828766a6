import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';

/** Lays out the app with the built package in its node_modules. */
export function createApp(folder) {
  cpSync('test/browser/app', folder, { recursive: true });
  for (const path of ['package.json', 'dist/browser']) {
    cpSync(path, join(folder, 'node_modules/sentiwasm', path), { recursive: true });
  }
}

/** Each builds the app into `out`, with no settings but those of docs/browser.md. */
export const BUILDS = {
  async 'plain modules'(app, out) {
    cpSync('test/browser/app', out, { recursive: true });
    cpSync(join(app, 'node_modules/sentiwasm/dist/browser'), join(out, 'sentiwasm'), { recursive: true });
    for (const file of ['main.js', 'worker.js']) {
      const source = readFileSync(join(app, file), 'utf8');
      writeFileSync(
        join(out, file),
        source.replace(/'sentiwasm(\/\w+)?'/, (_, entry = '/index') => `'./sentiwasm${entry}.js'`),
      );
    }
  },

  async Vite(app, out) {
    await vite.build({ root: app, configFile: false, logLevel: 'error', build: { outDir: out } });
  },

  async esbuild(app, out) {
    const entryPoints = [join(app, 'main.js'), join(app, 'worker.js')];
    await esbuild.build({ entryPoints, outdir: out, bundle: true, splitting: true, format: 'esm' });
    cpSync(join(app, 'index.html'), join(out, 'index.html'));
  },

  async webpack(app, out) {
    const stats = await promisify(webpack)({
      mode: 'production',
      context: app,
      entry: './main.js',
      output: { path: out },
      performance: false,
    });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
    cpSync(join(app, 'index.html'), join(out, 'index.html'));
  },
};
