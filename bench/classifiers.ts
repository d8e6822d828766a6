/** The sentiment classifiers that run in this process. Each peer is called as its own README shows. */
import type { Label } from '../src/base/labels.js';
import { MODELS, type ModelName } from '../src/base/shipped.js';
import { requirePeer, sentiwasm } from './packages.js';
import type { Runner } from './timing.js';

export interface Classifier extends Runner<string> {
  run(text: string): Label;
}

type WinkNlp = typeof import('wink-nlp').default;

/** VADER's authors call a text neutral within this distance of 0. */
const VADER_MARGIN = 0.05;

function labelOf(score: number, margin = 0): Label {
  if (score === 0 || Math.abs(score) < margin) return 'neutral';
  return score > 0 ? 'positive' : 'negative';
}

export function openWinkNlp(pipe: string[]): ReturnType<WinkNlp> {
  return requirePeer<WinkNlp>('wink-nlp')(requirePeer('wink-eng-lite-web-model'), pipe);
}

const PEER_OPENERS: Record<string, () => Classifier['run']> = {
  sentiment: () => {
    const analyser = new (requirePeer<new () => { analyze(text: string): { score: number } }>('sentiment'))();
    return (text) => labelOf(analyser.analyze(text).score);
  },
  'wink-sentiment': () => {
    const analyse = requirePeer<(text: string) => { score: number }>('wink-sentiment');
    return (text) => labelOf(analyse(text).score);
  },
  'wink-nlp': () => {
    const nlp = openWinkNlp(['sbd', 'negation', 'sentiment']);
    return (text) => labelOf(Number(nlp.readDoc(text).out(nlp.its.sentiment)));
  },
  'vader-sentiment': () => {
    type Vader = { SentimentIntensityAnalyzer: { polarity_scores(text: string): { compound: number } } };
    const analyser = requirePeer<Vader>('vader-sentiment').SentimentIntensityAnalyzer;
    return (text) => labelOf(analyser.polarity_scores(text).compound, VADER_MARGIN);
  },
};

export const PEER_CLASSIFIERS = Object.keys(PEER_OPENERS);
export const CLASSIFIERS = [...MODELS, ...PEER_CLASSIFIERS];

export async function openClassifier(name: string): Promise<Classifier> {
  if (name in PEER_OPENERS) return { name, run: PEER_OPENERS[name]() };
  const model = await (await sentiwasm()).load(name as ModelName);
  return { name, run: (text) => model.classify(text).label };
}

export function openClassifiers(names: readonly string[] = CLASSIFIERS): Promise<Classifier[]> {
  return Promise.all(names.map(openClassifier));
}
