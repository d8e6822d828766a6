/** `#shipped` in the builds for bundlers and browsers. A dynamic import is the one reference that every bundler follows. */
import { MODEL_PIECES } from '#generated/models/index';
import { UsageError } from '../base/errors.js';
import type { ShippedName } from '../base/shipped.js';
import { joinPieces } from './pieces.js';

export async function readShipped(name: ShippedName): Promise<Uint8Array> {
  if (name in MODEL_PIECES) return joinPieces(name, MODEL_PIECES[name]);
  throw new UsageError(
    `the ${name} model is large, so a bundle has it only on request: import { load } from 'sentiwasm/${name}'`,
  );
}
