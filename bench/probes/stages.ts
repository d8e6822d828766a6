/** Each pipeline cut short after each of its stages. `dist/` exports no stages, so this is bundled from the source. */

import { readFileSync } from 'node:fs';
import { CLASS_COUNT } from '../../src/base/labels.js';
import { load, loadTagger, type Model } from '../../src/index.js';
import { createClassifier } from '../../src/recipes/classifier/index.js';
import { Encoder } from '../../src/recipes/default/encoder.js';
import { readDefaultModel } from '../../src/recipes/default/index.js';
import { Features } from '../../src/recipes/sentiklue/features.js';
import { Extractor } from '../../src/recipes/sentistorm/extractor.js';
import { MAX_SEGMENT_TOKENS } from '../../src/text/segments.js';
import { scan, type Tokens } from '../../src/text/tokens.js';
import type { Runner } from '../timing.js';

type Step = (tokens: Tokens, first: number, end: number) => unknown;

function open(name: string): Promise<Model> {
  return load(readFileSync(`models/${name}.swm`));
}

function afterScanning(name: string, step: Step): Runner<string> {
  const run = (tokens: Tokens): unknown => step(tokens, 0, Math.min(tokens.count, MAX_SEGMENT_TOKENS));
  return { name, run: (text) => run(scan(text)) };
}

/** A model's pipeline: the scanner, its own steps, its classifier, and the result. */
async function pipeline(name: string, steps: Record<string, Step>, classifier: string): Promise<Runner<string>[]> {
  const [scoring, whole] = [await open(name), await open(name)];
  const probabilities = new Float64Array(CLASS_COUNT);
  const score: Step = (tokens, first, end) => scoring.predictor.scorer.score(tokens, first, end, probabilities);
  const all = { tokenize: () => undefined, ...steps, [classifier]: score };
  const prefixes = Object.entries(all).map(([stage, step]) => afterScanning(stage, step));
  return [...prefixes, { name: 'result', run: (text) => whole.classify(text) }];
}

async function defaultPipeline(): Promise<Runner<string>[]> {
  const encoder = await Encoder.open(readDefaultModel((await open('default')).file.section('scorer')).vocabulary);
  return pipeline(
    'default',
    { 'look up words': (tokens, first, end) => encoder.encode(tokens, first, end) },
    'network',
  );
}

async function sentistormPipeline(): Promise<Runner<string>[]> {
  const parts = (await open('sentistorm')).file.section('scorer');
  const [reading, tagging, extracting] = await Promise.all([parts, parts, parts].map((each) => Extractor.open(each)));
  const { row } = await createClassifier(parts.section('classifier'), extracting.shape);
  const steps: Record<string, Step> = {
    'preprocess and look up words': (tokens, first, end) => reading.lexemes.readTokens(tokens, first, end),
    tag: (tokens, first, end) => tagging.lexemes.readTokens(tokens, first, end).tag(),
    features: (tokens, first, end) => extracting.extract(tokens, first, end, row),
  };
  return pipeline('sentistorm', steps, 'RBF kernel');
}

async function sentikluePipeline(): Promise<Runner<string>[]> {
  const stage = (await open('sentiklue')).file.section('scorer').section('message');
  const features = await Features.open(stage.section('features'));
  const { row } = await createClassifier(stage.section('classifier'), features.shape);
  return pipeline(
    'sentiklue',
    { features: (tokens, first, end) => features.extract(tokens, first, end, row) },
    'linear model',
  );
}

async function taggerPipeline(): Promise<Runner<string>[]> {
  const tagger = await loadTagger(readFileSync('models/tagger.swm'));
  return [afterScanning('tokenize', () => undefined), { name: 'tag and result', run: (text) => tagger.tag(text) }];
}

/** In each list, a runner does the work of the one before it and one stage more, with caches of its own. */
export const PIPELINES = {
  default: defaultPipeline,
  sentistorm: sentistormPipeline,
  sentiklue: sentikluePipeline,
  tagger: taggerPipeline,
};
