import { type AnnotatedBlock, BlockAnnotator } from '../../src/annotate/annotate.js';
import { classifier } from '../../src/annotate/classifier.js';
import { load, type RecipeName } from '../../src/index.js';
import {
  CLASSIFY_FIELDS,
  ColumnError,
  describeFault,
  footerOf,
  headerOf,
  openRecords,
  planOutput,
} from '../../src/records/index.js';
import { serveJob } from '../job.js';

export interface FileRequest {
  file: File;
  model: RecipeName;
  column?: string;
  encoding: string;
}

/** Rows with their results. `probabilities` has a verdict for each text. */
export interface ScoredRows {
  texts: string[];
  probabilities: Float64Array;
}

export type FileReport =
  | { kind: 'columns'; columns: string[]; chosen?: string }
  | ({ kind: 'rows'; unscored: number; shareRead: number } & ScoredRows)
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

function rowsReport({ texts, probabilities, emptyCount }: AnnotatedBlock, shareRead: number): FileReport {
  return { kind: 'rows', ...({ texts, probabilities } as ScoredRows), unscored: emptyCount, shareRead };
}

async function* classifyFile({ file, model, column, encoding }: FileRequest): AsyncGenerator<FileReport> {
  const chunks = new FileChunks(file);
  const { layout, blocks, isMarked } = await openRecords(chunks, { name: file.name, column, encoding });
  yield { kind: 'columns', columns: layout.columns, chosen: layout.textColumn };

  const output = planOutput(layout, CLASSIFY_FIELDS, {
    format: layout.format === 'json' ? 'jsonl' : undefined,
    isMarked,
  });
  const annotator = new BlockAnnotator({ layout, output, keepScores: true }, classifier(await load(model)));
  const parts: BlobPart[] = [headerOf(output)];
  for await (const block of blocks) {
    const annotated = annotator.annotate(block);
    if (annotated.faults.length > 0) throw new Error(describeFault(file.name, annotated.faults[0]));
    // As a blob, the output leaves this thread's heap, and the browser may keep it on disk.
    parts.push(new Blob([annotated.bytes.slice()]));
    yield rowsReport(annotated, chunks.shareRead);
  }
  const blob = new Blob([...parts, footerOf(output)], { type: 'application/octet-stream' });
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
