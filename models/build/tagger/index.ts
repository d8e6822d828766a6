import { readFileSync } from 'node:fs';
import { PartsReader } from '../../../src/base/parts.js';
import type { Dictionary } from '../../../src/core/memm-parts.js';
import { encodeParts } from '../../../src/model/format.js';
import { openTagger, type Tagger } from '../../../src/model/load-tagger.js';
import type { Source } from '../../../src/model/provenance.js';
import { buildDictionary, clusterTraits, parseClusters } from '../../../src/train/recipes/tagger/dictionary.js';
import { fitTagger } from '../../../src/train/recipes/tagger/fit.js';
import {
  evaluateTagger,
  parseConll,
  TAGGER_DEFAULTS,
  type TaggedSentence,
  trainTagger,
} from '../../../src/train/recipes/tagger/index.js';
import { dataPath, unlabelled } from '../data.js';
import { type ClusterSettings, induceClusters } from './clusters.js';
import { countCorpus } from './corpus.js';

const CLUSTERING: ClusterSettings = { clusters: 200, passes: 6, leastTexts: 2 };

/** The tagged tweets are public, so every word of them is kept. */
export const SETTINGS = { ...TAGGER_DEFAULTS, keepRareWords: true };

const OCT27: Source = { name: 'ARK Twitter POS v0.3, Oct27 (Gimpel et al. 2011)', licence: 'CC BY 3.0', rows: 1827 };
const DICTIONARY_SOURCES: Source[] = [
  { name: 'unlabelled tweets (TweetEval, Sentiment140, CrisisLex, sarcasm sets)', licence: 'word statistics only' },
  { name: 'wink-lexicon (derived from fnTBL and WordNet)', licence: 'MIT' },
  { name: 'wink-eng-lite-web-model', licence: 'MIT' },
  { name: 'WordNet 3.1', licence: 'WordNet' },
];

/** Reads a file of `pos/`, such as `oct27.conll`. */
export function tagged(name: string): TaggedSentence[] {
  return parseConll(readFileSync(dataPath(`pos/${name}`), 'utf8'), name);
}

export function arkClusters(): string {
  return readFileSync(dataPath('research/ark-clusters-50mpaths2.tsv'), 'utf8');
}

/** The shipped tagger's recipe with ARK's own clusters, which may not be shipped, in place of ours. */
export function trainWithArkClusters(seed = SETTINGS.seed): Promise<Tagger> {
  const sources = [OCT27, { name: 'ARK word clusters (Owoputi et al. 2013)', licence: 'research' }];
  return trainTagger(tagged('oct27.conll'), { ...SETTINGS, seed, clusters: arkClusters(), sources });
}

async function makeDictionary(): Promise<Dictionary> {
  const { capitalisation, PENN_TAGS, tagDictionaries } = await import('./tag-dictionary.js');
  const corpus = countCorpus(unlabelled());
  const clusters = parseClusters(induceClusters(corpus, CLUSTERING));
  const sources = [capitalisation(corpus), ...tagDictionaries(), clusterTraits(clusters)];
  return buildDictionary([...clusters.keys(), ...Object.keys(PENN_TAGS)], sources);
}

export async function build(): Promise<Uint8Array> {
  const dictionary = await makeDictionary();
  const tagger = await fitTagger(tagged('oct27.conll'), dictionary, SETTINGS);
  const provenance = { sources: [OCT27, ...DICTIONARY_SOURCES], seed: SETTINGS.seed, settings: SETTINGS };
  const loaded = await openTagger(new PartsReader({ recipe: 'tagger', provenance, tagger }));
  const scores = { 'daily547 accuracy': evaluateTagger(loaded, tagged('daily547.conll')).accuracy };
  return encodeParts({ recipe: 'tagger', provenance: { ...provenance, scores }, tagger });
}
