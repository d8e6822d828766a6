import type { Parts } from '../../src/base/parts.js';
import { createModel } from '../../src/model/load.js';
import type { Model, ModelInfo } from '../../src/model/model.js';

/** A shipped model's file, with its own scores in its provenance. */
export async function scoredFile(
  about: Omit<ModelInfo, 'englishOnly'>,
  scorer: Parts,
  scoresOf: (model: Model) => Record<string, number>,
): Promise<Uint8Array> {
  const info = { ...about, englishOnly: true };
  const scores = scoresOf(await createModel(info, scorer));
  return (await createModel({ ...info, provenance: { ...info.provenance, scores } }, scorer)).toBytes();
}

export function rounded(score: number): number {
  return Number(score.toFixed(4));
}
