/** One thread of figure 5.1. It reports when it is ready, waits for a message, and reports when it is done. */
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import winkModel from 'wink-eng-lite-web-model';
import winkNlp from 'wink-nlp';
import { load } from '../src/model/load.js';
import { Stages, type TaggedSegment, type WordSegment } from '../src/recipes/sentistorm/stages.js';
import type { Tag } from '../src/tagger/tags.js';
import type { TokenKind } from '../src/text/kinds.js';

export type Pipeline = 'ours' | 'wink' | 'fused';

export interface Job {
  pipeline: Pipeline;
  texts: string[];
}

const TAG_OF_UNIVERSAL: Record<string, Tag> = {
  NOUN: 'N',
  PRON: 'O',
  PROPN: '^',
  VERB: 'V',
  AUX: 'V',
  ADJ: 'A',
  ADV: 'R',
  INTJ: '!',
  DET: 'D',
  ADP: 'P',
  SCONJ: 'P',
  PART: 'P',
  CCONJ: '&',
  NUM: '$',
  PUNCT: ',',
};
const TAG_OF_KIND: Partial<Record<TokenKind, Tag>> = { hashtag: '#', mention: '@', url: 'U', emoticon: 'E' };

/** wink-nlp splits text by itself, so a word gets the tag of the first of its pieces. */
function winkTagger(): (segment: WordSegment) => TaggedSegment {
  const nlp = winkNlp(winkModel, ['pos']);
  return (segment) => {
    const tokens = nlp.readDoc(segment.words.join(' ')).tokens();
    const [pieces, universal] = [tokens.out(), tokens.out(nlp.its.pos)];
    let piece = 0;
    let uncovered = 0;
    const tags = segment.words.map((word, index) => {
      const tag = TAG_OF_KIND[segment.kinds[index]] ?? TAG_OF_UNIVERSAL[universal[piece]] ?? 'G';
      for (uncovered += word.length; uncovered > 0 && piece < pieces.length;) uncovered -= pieces[piece++].length;
      return tag;
    });
    return { ...segment, tags };
  };
}

async function openPipeline(pipeline: Pipeline): Promise<(text: string) => unknown> {
  const model = await load('sentistorm');
  if (pipeline === 'fused') return (text) => model.classify(text);
  const stages = new Stages(model.predictor);
  const wink = pipeline === 'wink' ? winkTagger() : undefined;
  return (text) => {
    const words = stages.preprocess(stages.tokenize(text));
    return stages.classify(stages.features(wink ? words.map(wink) : stages.tag(words)));
  };
}

const port = parentPort as MessagePort;
const { pipeline, texts } = workerData as Job;
const classify = await openPipeline(pipeline);
port.postMessage('ready');
await once(port, 'message');
for (const text of texts) classify(text);
port.postMessage('done');
