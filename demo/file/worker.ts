import { load } from '../../src/accurate.js';
import { type AnnotatedBlock, BlockAnnotator } from '../../src/annotate/annotate.js';
import { classifier } from '../../src/annotate/classifier.js';
import { partsAnnotator } from '../../src/annotate/parts.js';
import type { ModelName } from '../../src/base/shipped.js';
import { ChoiceError, OutputFile, openRecords, planOutput, type ReadOptions } from '../../src/records/index.js';
import type { Choice } from '../../src/records/layout/layout.js';
import { Findings, type FindingsOptions } from '../../src/report/findings/findings.js';
import { sliceSections } from '../../src/report/findings/slice-sections.js';
import { opinionSections } from '../../src/report/opinions-page.js';
import { describeLayout } from '../../src/report/summary.js';
import { MESSAGES, OPINIONS } from '../../src/report/units.js';
import { serveJob } from '../job.js';

export type Task = 'classify' | 'opinions';

export interface FileRequest {
  file: File;
  task: Task;
  model: ModelName;
  options: Partial<ReadOptions> & FindingsOptions;
}

export type FileReport =
  | { kind: 'choices'; option: string; choices: Choice[] }
  /** The file cannot be read until the visitor settles `option`. */
  | { kind: 'question'; problem: string; option: string }
  | { kind: 'layout'; description: string; notes: string[] }
  | { kind: 'loading'; share: number }
  | { kind: 'findings'; markup: string }
  | { kind: 'rows'; block: Omit<AnnotatedBlock, 'bytes'>; shareDone: number }
  | { kind: 'output'; blob: Blob; format: string };

/** A small read makes a small block, whose results the page can take in without a pause. */
const CHUNK_BYTES = 2 ** 17;
const REDRAW_MILLISECONDS = 1000;
const DATE_ORDERS: Choice[] = [
  { name: 'day first', value: 'dmy' },
  { name: 'month first', value: 'mdy' },
];

function drawn(findings: Findings): FileReport {
  return { kind: 'findings', markup: (findings.things ? opinionSections : sliceSections)(findings).markup };
}

async function* classifyFile(
  { file, task, model: modelName, options }: FileRequest,
  send: (report: FileReport) => void,
): AsyncGenerator<FileReport> {
  const onChoices = (option: string, choices: Choice[]): void => send({ kind: 'choices', option, choices });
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

  const model = await load(modelName, {
    onProgress: ({ done, total }) => send({ kind: 'loading', share: done / total }),
  });
  const annotator = task === 'opinions' ? partsAnnotator(model, { command: task }) : classifier(model);
  const findings = new Findings(task === 'opinions' ? OPINIONS : MESSAGES, options);
  const output = planOutput(layout, annotator.fields, {
    format: layout.format === 'xlsx' ? 'xlsx' : undefined,
    isFile: true,
  });
  const blockAnnotator = new BlockAnnotator({ layout, output, skipBad: true, keepsFindings: true }, annotator);
  const parts: Blob[] = [];
  // As a blob, the output leaves this thread's heap, and the browser may keep it on disk.
  const written = await OutputFile.open(output, (bytes) => void parts.push(new Blob([bytes.slice()])));
  let lastDrawn = performance.now();
  for await (const read of blocks) {
    const { bytes, ...block } = blockAnnotator.annotate(read);
    await written.add(bytes);
    blocks.finish(block);
    yield { kind: 'rows', block, shareDone: (bytesRead / (file.size || 1)) * blocks.shareFinished };
    findings.add(block.kept, layout);
    if (performance.now() - lastDrawn < REDRAW_MILLISECONDS) continue;
    yield drawn(findings);
    lastDrawn = performance.now();
  }
  yield drawn(findings);
  if (findings.times?.problem?.asksOrder) onChoices('dateOrder', DATE_ORDERS);
  await written.close();
  yield { kind: 'output', blob: new Blob(parts, { type: 'application/octet-stream' }), format: output.format };
}

serveJob<FileRequest, FileReport>(async function* (request, send) {
  try {
    yield* classifyFile(request, send);
  } catch (error) {
    if (!(error instanceof ChoiceError)) throw error;
    yield { kind: 'question', problem: error.problem, option: error.option };
  }
});
