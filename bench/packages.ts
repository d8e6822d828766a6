/** The code that is timed: our own build in `dist/`, and the peers in `bench/node_modules`. */
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Loads a peer. The peers are not installed with the project, so the caller states the type. */
export const requirePeer: <Peer>(name: string) => Peer = createRequire(resolve('bench/package.json'));

/** The path of a built entry point, such as `cli` or `pool`. */
export function builtPath(entry: string): string {
  return resolve(`dist/node/${entry}.js`);
}

export function importBuilt<Module>(entry: string): Promise<Module> {
  return import(pathToFileURL(builtPath(entry)).href);
}

export function sentiwasm(): Promise<typeof import('../src/index.js')> {
  return importBuilt('index');
}

export function sentiwasmTrain(): Promise<typeof import('../src/train/index.js')> {
  return importBuilt('train');
}
