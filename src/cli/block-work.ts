/** The work on one block, which is the same in the main thread and in a worker. */

import { type AnnotatedBlock, type Annotator, BlockAnnotator, type Job } from '../annotate/annotate.js';
import { classifier } from '../annotate/classifier.js';
import { loadTagger, type TaggerOptions } from '../model/load-tagger.js';
import type { Model } from '../model/model.js';
import type { Block } from '../records/layout/layout.js';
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

export type BlockWorker = (block: Block) => AnnotatedBlock;

export async function createAnnotator(work: Work, model: () => Promise<Model>): Promise<Annotator> {
  if (work.command === 'tag') return tagging(await loadTagger(work.tagger, { decoder: work.decoder }));
  return work.command === 'classify' ? classifier(await model()) : explainer(await model(), work.isColoured);
}

export function blockWorker(job: BlockJob, annotator: Annotator): BlockWorker {
  const blocks = new BlockAnnotator(job, annotator);
  return (block) => {
    const written = blocks.annotate(block);
    if (!job.escapesControls) return written;
    return { ...written, bytes: Buffer.from(escapeControls(Buffer.from(written.bytes).toString())) };
  };
}

/** A copy of the bytes, in `room` if they fit. */
export function copyInto(room: Uint8Array, bytes: Uint8Array): Uint8Array {
  if (bytes.length > room.length) return new Uint8Array(bytes);
  room.set(bytes);
  return room.subarray(0, bytes.length);
}
