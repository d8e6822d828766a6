/** Puts together a model that `scripts/model-modules.ts` has cut into modules. */
import { gunzipBase64, requireWasmSimd } from '#platform';
import { DataError } from '../base/errors.js';

/** Fetches a module whose default export is a stretch of the file, gzipped and in base64. */
export type Piece = () => Promise<{ default: string }>;
export type OnDownload = (progress: { done: number; total: number }) => void;

/** Enough to keep a connection busy. If all were fetched at once, all would arrive at the end, and show no progress. */
const AT_ONCE = 4;

export async function joinPieces(name: string, pieces: Piece[], onProgress?: OnDownload): Promise<Uint8Array> {
  // A page that cannot run the model should not download it.
  await requireWasmSimd();
  const total = pieces.length;
  const waiting = [...pieces.entries()];
  const stretches: Uint8Array[] = [];
  let done = 0;

  const fetchWaiting = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, piece] = next;
      try {
        stretches[index] = await gunzipBase64((await piece()).default);
      } catch (cause) {
        waiting.length = 0;
        throw new DataError(`cannot fetch the ${name} model: ${(cause as Error).message}`, { cause });
      }
      onProgress?.({ done: ++done, total });
    }
  };
  onProgress?.({ done, total });
  await Promise.all(Array.from({ length: AT_ONCE }, fetchWaiting));
  return concatenate(stretches);
}

function concatenate(stretches: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(stretches.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const stretch of stretches) {
    whole.set(stretch, offset);
    offset += stretch.length;
  }
  return whole;
}
