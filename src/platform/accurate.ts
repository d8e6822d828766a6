/** A file of its own, so that only a bundle that asks for `accurate` can reach its pieces. */
import PIECES from '#accurate-pieces';
import { joinPieces, type OnDownload } from './pieces.js';

export function readAccurate(onProgress?: OnDownload): Promise<Uint8Array> {
  return joinPieces('accurate', PIECES, onProgress);
}
