import { load } from '../../src/accurate.js';
import { type AnnotatedBlock, BlockAnnotator } from '../../src/annotate/annotate.js';
import { classifier } from '../../src/annotate/classifier.js';
import type { ModelName } from '../../src/base/shipped.js';
import { ChoiceError, OutputFile, openRecords, planOutput, type ReadOptions } from '../../src/records/index.js';
import type { Choice } from '../../src/records/layout/layout.js';
import { describeLayout } from '../../src/report/summary.js';
import { serveJob } from '../job.js';

export interface FileRequest {
  file: File;
  model: ModelName;
  options: Partial<ReadOptions>;
}

export type FileReport =
  | { kind: 'choices'; option: string; choices: Choice[] }
  /** The file cannot be read until the visitor settles `option`. */
  | { kind: 'question'; problem: string; option: string }
  | { kind: 'layout'; description: string; notes: string[] }
  | { kind: 'rows'; block: Omit<AnnotatedBlock, 'bytes'>; shareDone: number }
  | { kind: 'output'; blob: Blob; format: string };

/** A small read makes a small block, whose results the page can take in without a pause. */
const CHUNK_BYTES = 2 ** 17;

async function* classifyFile(
  { file, model, options }: FileRequest,
  onChoices: ReadOptions['onChoices'],
): AsyncGenerator<FileReport> {
  let bytesRead = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    while (bytesRead < file.size) {
      const chunk = new Uint8Array(await file.slice(bytesRead, bytesRead + CHUNK_BYTES).arrayBuffer());
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  const records = await openRecords(chunks(), { ...options, name: file.name, onChoices });
  const { layout, blocks, notes } = records;
  yield { kind: 'layout', description: describeLayout(records), notes };

  const annotator = classifier(await load(model));
  const output = planOutput(layout, annotator.fields, {
    format: layout.format === 'xlsx' ? 'xlsx' : undefined,
    isFile: true,
  });
  const blockAnnotator = new BlockAnnotator({ layout, output, skipBad: true, keepsFindings: true }, annotator);
  const parts: Blob[] = [];
  // As a blob, the output leaves this thread's heap, and the browser may keep it on disk.
  const written = await OutputFile.open(output, (bytes) => void parts.push(new Blob([bytes.slice()])));
  for await (const read of blocks) {
    const { bytes, ...block } = blockAnnotator.annotate(read);
    await written.add(bytes);
    blocks.finish(block);
    yield { kind: 'rows', block, shareDone: (bytesRead / (file.size || 1)) * blocks.shareFinished };
  }
  await written.close();
  yield { kind: 'output', blob: new Blob(parts, { type: 'application/octet-stream' }), format: output.format };
}

serveJob(async function* (request: FileRequest): AsyncGenerator<FileReport> {
  const offers: FileReport[] = [];
  try {
    for await (const report of classifyFile(request, (option, choices) =>
      offers.push({ kind: 'choices', option, choices }),
    )) {
      yield* [...offers.splice(0), report];
    }
  } catch (error) {
    yield* offers;
    if (!(error instanceof ChoiceError)) throw error;
    yield { kind: 'question', problem: error.problem, option: error.option };
  }
});
