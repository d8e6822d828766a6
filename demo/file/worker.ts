import { BlockAnnotator, type Kept } from '../../src/annotate/annotate.js';
import { CLASSIFY_FIELDS, classifier } from '../../src/annotate/classifier.js';
import type { ModelName } from '../../src/base/shipped.js';
import { load } from '../../src/index.js';
import { ColumnError, describeFault, OutputFile, openRecords, planOutput } from '../../src/records/index.js';
import { serveJob } from '../job.js';

export interface FileRequest {
  file: File;
  model: ModelName;
  column?: string;
  encoding: string;
}

export type FileReport =
  | { kind: 'columns'; columns: string[]; chosen?: string }
  | { kind: 'rows'; kept: Kept[]; unscored: number; shareRead: number }
  | { kind: 'output'; blob: Blob; format: string };

/** A small read makes a small block, whose results the page can take in without a pause. */
const CHUNK_BYTES = 2 ** 17;

class FileChunks {
  private position = 0;

  constructor(private readonly file: File) {}

  get shareRead(): number {
    return Math.min(this.position / this.file.size, 1);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    for (; this.position < this.file.size; this.position += CHUNK_BYTES) {
      yield new Uint8Array(await this.file.slice(this.position, this.position + CHUNK_BYTES).arrayBuffer());
    }
  }
}

async function* classifyFile({ file, model, column, encoding }: FileRequest): AsyncGenerator<FileReport> {
  const chunks = new FileChunks(file);
  const { layout, blocks, isMarked } = await openRecords(chunks, { name: file.name, column, encoding });
  yield { kind: 'columns', columns: layout.columns, chosen: layout.textColumn };

  const output = planOutput(layout, CLASSIFY_FIELDS, {
    format: layout.format === 'json' ? 'jsonl' : undefined,
    isMarked,
  });
  const annotator = new BlockAnnotator({ layout, output, keepsFindings: true }, classifier(await load(model)));
  const parts: Blob[] = [];
  // As a blob, the output leaves this thread's heap, and the browser may keep it on disk.
  const written = await OutputFile.open(output, (bytes) => void parts.push(new Blob([bytes.slice()])));
  for await (const block of blocks) {
    const done = annotator.annotate(block);
    if (done.faults.length > 0) throw new Error(describeFault(file.name, done.faults[0]));
    await written.add(done.bytes);
    blocks.finish(done);
    const unscored = done.emptyCount + done.overlong.length;
    yield { kind: 'rows', kept: done.kept, unscored, shareRead: chunks.shareRead * blocks.shareFinished };
  }
  await written.close();
  const blob = new Blob(parts, { type: 'application/octet-stream' });
  yield { kind: 'output', blob, format: output.format };
}

serveJob(async function* (request: FileRequest): AsyncGenerator<FileReport> {
  try {
    yield* classifyFile(request);
  } catch (error) {
    if (!(error instanceof ColumnError)) throw error;
    yield { kind: 'columns', columns: error.columns };
    throw new Error(`Choose the column of ${request.file.name} that holds the text.`);
  }
});
