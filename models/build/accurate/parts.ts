/** Gathers the parts of the accurate model. */
import { existsSync, readFileSync } from 'node:fs';
import { LAYER_WEIGHTS } from '#generated/wasm/transformer';
import { type Parts, PartsReader } from '../../../src/base/parts.js';
import { load } from '../../../src/index.js';
import { type AccurateScorer, createScorer } from '../../../src/recipes/accurate/index.js';
import { FOLDER, readVocabulary } from '../../student/files.js';

const exported = (name: string): ArrayBuffer => new Uint8Array(readFileSync(`${FOLDER}/${name}.bin`)).buffer;

/** The encoder takes hours to train, so the shipped one serves until models/student has exported another. */
async function student(): Promise<{ vocabulary: Parts; encoder: Parts }> {
  if (!existsSync(`${FOLDER}/weights.bin`)) {
    const shipped = (await load('accurate')).file.section('scorer');
    return { vocabulary: shipped.section('vocabulary').parts, encoder: shipped.section('encoder').parts };
  }
  const weights = new Int8Array(exported('weights'));
  const floats = ['wordSteps', 'floats', 'message', 'target'].map((name) => [name, new Float32Array(exported(name))]);
  const [words, kept] = ['words', 'kept'].map((name) => new Uint8Array(exported(name)));
  const encoder = { layers: weights.length / LAYER_WEIGHTS, weights, words, kept, ...Object.fromEntries(floats) };
  return { vocabulary: readVocabulary().parts, encoder };
}

/** The student beside the shipped default model, with no gate yet. */
export async function ungated(): Promise<{ parts: Parts; scorer: AccurateScorer }> {
  const { vocabulary, encoder } = await student();
  const quick = (await load('default')).file.section('scorer').parts;
  const bars = new Uint8Array((encoder.wordSteps as Float32Array).length);
  const parts = { quick, vocabulary, encoder, bars, quickShare: 0 };
  return { parts, scorer: await createScorer(new PartsReader(parts)) };
}
