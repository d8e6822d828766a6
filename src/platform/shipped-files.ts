/** The shipped models as the files in `models/`. This is `#shipped` when the sources run unbuilt. */
import { DataError } from '../base/errors.js';
import type { ShippedName } from '../base/shipped.js';
import { readBytes } from './node.js';

const BUNDLED = 'If sentiwasm was bundled, add "module" to the conditions of the bundler, or mark the package external';

export async function readShipped(name: ShippedName): Promise<Uint8Array> {
  try {
    // This code runs two folders below the package's root, both as source and as built.
    return await readBytes(new URL(`../../models/${name}.swm`, import.meta.url), true);
  } catch (cause) {
    throw new DataError(`the ${name} model is not at hand: ${(cause as Error).message}. ${BUNDLED}`, { cause });
  }
}
