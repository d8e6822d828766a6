/** The annotators that judge parts of a message. */
import type { Model } from '../model/model.js';
import { Target } from '../model/parts/mentions.js';
import type { Part } from '../model/result.js';
import type { Annotator } from './annotate.js';
import { CLASSIFY_FIELDS } from './classifier.js';

export type PartsName = { command: 'sentences' | 'opinions' } | { command: 'target'; target: string };

export function partsAnnotator(model: Model, name: PartsName): Annotator<Part> {
  const find = finderOf(model, name);
  return {
    fields: ['part', 'part_start', 'part_end', ...CLASSIFY_FIELDS],
    englishOnly: model.info.englishOnly,
    writesOnlyFindings: name.command === 'opinions',
    find: ({ text }) => find(text),
  };
}

function finderOf(model: Model, name: PartsName): (text: string) => Part[] {
  if (name.command === 'target') {
    const target = new Target(name.target);
    return (text) => {
      const mention = target.judge(model, text);
      return mention ? [mention] : [];
    };
  }
  return name.command === 'opinions' ? (text) => model.opinions(text) : (text) => model.classifySentences(text);
}
