/** Builds the accurate model: the default model, the student of models/student, and the gate between them. */
import { load } from '../../../src/index.js';
import { createModel } from '../../../src/model/load.js';
import type { Pooling } from '../../../src/recipes/pooling.js';
import { barsOf, measureRisks } from './bars.js';
import { ungated } from './parts.js';

/** Both were chosen on the development sets, by choose.ts. */
const SETTINGS = { tolerance: 0.04, quickShare: 0.25 };
/** Chosen on the development sets of film and seat reviews. */
const POOLING: Pooling = { plain: 0.04, clear: 19, negative: 0.175, late: 1.5 };

const SOURCES = [
  { name: 'sentence-transformers/all-MiniLM-L6-v2 (Wang et al.; Reimers et al.), cut down', licence: 'Apache-2.0' },
  { name: 'texts and targets model-labelled by FacebookAI/roberta-large, fine-tuned', licence: 'MIT (the teacher)' },
  {
    name: 'MAMS (Jiang et al.), NewsMTSC (Hamborg and Donnay), CEBaB (Abraham et al.), IMDb pairs (Kaushik et al.)',
    licence: 'Apache-2.0, MIT, CC BY 4.0, Apache-2.0',
  },
];

export async function build(): Promise<Uint8Array> {
  const { parts, scorer } = await ungated();
  const bars = barsOf(measureRisks(scorer), SETTINGS.tolerance);
  const { info } = await load('default');
  const provenance = { sources: [...SOURCES, ...info.provenance.sources], seed: 1, settings: SETTINGS };
  const gated = { ...parts, bars, quickShare: SETTINGS.quickShare, pooling: POOLING };
  return (await createModel({ ...info, recipe: 'accurate', englishOnly: true, provenance }, gated)).toBytes();
}
