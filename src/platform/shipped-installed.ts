/** `#shipped` in the builds that Node runs as they are. The package holds `accurate` only as the pieces that bundles use. */
import type { ShippedName } from '../base/shipped.js';
import { readShipped as readFile } from './shipped-files.js';

export async function readShipped(name: ShippedName): Promise<Uint8Array> {
  return name === 'accurate' ? (await import('./accurate.js')).readAccurate() : readFile(name);
}
