/** The work on one block, which is the same in the main thread and in a worker. */
import { loadTagger, type TaggerOptions } from '../model/load-tagger.js';
import type { Model } from '../model/model.js';
import { type AnnotatedBlock, type Annotator, annotateBlock, type Job } from '../records/annotate.js';
import { classifier } from '../records/classifier.js';
import type { Block } from '../records/layout.js';
import { explainer } from '../report/explainer.js';
import { tagging } from '../report/tagging.js';
import { escapeControls } from '../report/terminal.js';

/** What to do with each row. It is plain data, so it can be sent to another thread. */
export type Work =
  | { command: 'classify' }
  | { command: 'explain'; isColoured: boolean }
  | ({ command: 'tag'; tagger: Uint8Array } & TaggerOptions);

export interface BlockJob extends Job {
  escapesControls: boolean;
}

export type WrittenBlock = Omit<AnnotatedBlock, 'text'> & { bytes: Uint8Array };

export async function createAnnotator(work: Work, model: () => Promise<Model>): Promise<Annotator> {
  if (work.command === 'tag') return tagging(await loadTagger(work.tagger, { decoder: work.decoder }));
  return work.command === 'classify' ? classifier(await model()) : explainer(await model(), work.isColoured);
}

export function workOn(block: Block, job: BlockJob, annotator: Annotator): WrittenBlock {
  const { text, ...rest } = annotateBlock(block, job, annotator);
  return { ...rest, bytes: encode(job.escapesControls ? escapeControls(text) : text) };
}

const MOST_BYTES_PER_UNIT = 3;
const encoder = new TextEncoder();
const scratch = new Uint8Array(2 ** 21);

/** `TextEncoder.encode` goes over the text twice, to measure it first; with room to spare, once is enough. */
function encode(text: string): Uint8Array {
  if (MOST_BYTES_PER_UNIT * text.length > scratch.length) return encoder.encode(text);
  return scratch.slice(0, encoder.encodeInto(text, scratch).written);
}
