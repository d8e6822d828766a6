/** The rest of the API, as calls on one text each, in Node and in a page alike. */
import type { Model } from '../src/index.js';
import type { Runner } from './timing.js';

type Library = typeof import('../src/index.js');

const LEXICON = { laggy: -1, 'chef kiss': 2, sick: 0 };

export const MODEL_CALLS: Record<string, (model: Model) => (text: string) => unknown> = {
  classifyPhrase: (model) => (text) => model.classifyPhrase(text, text.length >> 2, text.length >> 1),
  classifySentences: (model) => (text) => model.classifySentences(text),
  classifyTarget: (model) => (text) => model.classifyTarget(text, text.length >> 2, text.length >> 1),
  opinions: (model) => (text) => model.opinions(text),
  explain: (model) => (text) => model.explain(text),
  'classify, withLexicon': (model) => {
    const overlaid = model.withLexicon(LEXICON);
    return (text) => overlaid.classify(text);
  },
};

/** The default model's calls, the tagger and the tokenizer. Each has a newly loaded model, whose caches are empty. */
export async function openCalls({ load, loadTagger, tokenize }: Library): Promise<Runner<string>[]> {
  const runners: Runner<string>[] = [];
  for (const [name, open] of Object.entries(MODEL_CALLS)) runners.push({ name, run: open(await load()) });
  const tagger = await loadTagger();
  return [...runners, { name: 'tag', run: (text) => tagger.tag(text) }, { name: 'tokenize', run: tokenize }];
}
