import type { Annotator } from '../annotate/annotate.js';
import { CLASSIFY_FIELDS, classifier } from '../annotate/classifier.js';
import { type PartsName, partsAnnotator } from '../annotate/parts.js';
import { loadTagger, type TaggerOptions } from '../model/load-tagger.js';
import type { Model } from '../model/model.js';
import type { Explanation } from '../model/result.js';
import { explanationLine, taggedLine } from '../report/displays.js';
import type { TaggedToken } from '../tagger/text-tagger.js';

/** Names an annotator as plain data, so that each thread can make its own. */
export type AnnotatorName =
  | { command: 'classify' }
  | PartsName
  | { command: 'explain'; isColoured: boolean }
  | ({ command: 'tag'; tagger: Uint8Array } & TaggerOptions);

export async function createAnnotator(name: AnnotatorName, loadModel: () => Promise<Model>): Promise<Annotator> {
  if (name.command === 'tag') {
    const tagger = await loadTagger(name.tagger, { decoder: name.decoder });
    return {
      fields: ['tokens'],
      find: ({ text }) => [{ tokens: tagger.tag(text) }],
      display: ({ tokens }) => taggedLine(tokens as TaggedToken[]),
    };
  }
  const model = await loadModel();
  if (name.command === 'classify') return classifier(model);
  if (name.command !== 'explain') return partsAnnotator(model, name);
  return {
    fields: [...CLASSIFY_FIELDS, 'tokens'],
    englishOnly: model.info.englishOnly,
    find: ({ text }) => [model.explain(text)],
    display: (explanation, { text }) => explanationLine(text, explanation as Explanation, name.isColoured),
  };
}
