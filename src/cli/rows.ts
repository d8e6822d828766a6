/** The one path of the commands that add results to rows: files in, the same rows out. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type AnnotatedBlock, type Annotator, BlockAnnotator, type Job, type Kept } from '../annotate/annotate.js';
import { UsageError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { describeFault, type Format, OutputFile, openRecords, planOutput, type Records } from '../records/index.js';
import { formatOfName, type Layout } from '../records/layout/layout.js';
import { counted } from '../report/numbers.js';
import { Tally } from '../report/summary.js';
import { escapeControls } from '../report/terminal.js';
import type { Unit } from '../report/units.js';
import { type AnnotatorName, createAnnotator } from './annotators.js';
import { type Input, openInput, reportBadRecord } from './io/input.js';
import { inputPaths, statInput } from './io/input-paths.js';
import { BAD_DATA, clearProgress, complain, inform, showProgress } from './io/messages.js';
import { checkOutputName, checkOutputs, isStandardOutput } from './io/output-paths.js';
import { openSink, type Sink } from './io/sink.js';
import type { ModelFlags, RowFlags } from './options.js';
import type { Workers } from './share.js';

export interface RowCommand {
  annotator: AnnotatorName;
  model?: Model;
  unit?: Unit;
  /** Is given every row that has a text, in order, to sum them up. */
  onRows?(kept: Kept[], layout: Layout): void;
}

/** Checks the files and flags that a command was given, and returns the paths to read. */
export function checkPaths(files: string[], flags: RowFlags & ModelFlags & { report?: string }): string[] {
  if (flags.text && files.length > 0) throw new UsageError('give files or --text, not both');
  const paths = flags.text ? [] : inputPaths(files);
  if (!flags.outputFormat) checkOutputName('--out', flags.out, 'rows');
  checkOutputName('--report', flags.report, 'page');
  checkOutputs([flags.out, flags.report], [...paths, flags.model, ...(flags.lexicon ?? [])]);
  return paths;
}

export async function runRows(
  paths: string[],
  flags: RowFlags & { report?: string },
  command: RowCommand,
): Promise<Tally> {
  const { workers = 1 } = flags;
  const annotator = await createAnnotator(command.annotator, async () => command.model as Model);
  // The main thread is the first of the workers.
  const others = workers > 1 ? new (await import('./share.js')).Workers(workers - 1, command) : undefined;
  // A report needs every row, even if whoever reads the rows has left.
  const sink = await openSink(flags.out, { outlivesReader: flags.report !== undefined });
  const run = new RowRun(flags, command, annotator, sink, totalBytes(paths));
  if (flags.text) await run.read(await openMessages(flags.text), others);
  for (const path of paths) await run.read(await openInput(path, flags), others);
  await run.finish();
  await others?.close();
  clearProgress();
  if (!flags.text) inform(run.tally.describe());
  if (run.tally.overlongCount > 0 && !flags.skipBad) process.exitCode = BAD_DATA;
  return run.tally;
}

/** Undefined if an input is a pipe. */
function totalBytes(paths: string[]): number | undefined {
  const stats = paths.map(statInput);
  return stats.every((file) => file.isFile()) ? stats.reduce((sum, { size }) => sum + size, 0) : undefined;
}

/** `--text` is read as JSON Lines, so that a message may hold line breaks. */
async function openMessages(messages: string[]): Promise<Input> {
  const bytes = Buffer.from(messages.map((text) => JSON.stringify({ text })).join('\n'));
  return { ...(await openRecords([bytes], { name: '--text', format: 'jsonl' })), bytesRead: () => 0 };
}

/** Signals and other threads are heard only between turns of the event loop. */
async function* takingTurns<T>(items: AsyncIterable<T>): AsyncGenerator<T> {
  for await (const item of items) {
    yield item;
    await nextTurn();
  }
}

class RowRun {
  readonly tally: Tally;
  private file?: OutputFile;
  private bytesDone = 0;

  constructor(
    private readonly flags: RowFlags,
    private readonly command: RowCommand,
    private readonly annotator: Annotator,
    private readonly sink: Sink,
    private readonly bytesInAll?: number,
  ) {
    this.tally = new Tally(command.unit);
  }

  async read(input: Input, others?: Workers): Promise<void> {
    const { layout, blocks } = input;
    // An empty file has no columns, so it leaves the output's form to the next one.
    if (!this.file || (this.file.output.columns.length === 0 && !['json', 'xlsx'].includes(this.file.output.format))) {
      this.file = await this.begin(input);
    }
    const { file, command, flags } = this;
    const job: Job = { layout, output: file.output, skipBad: flags.skipBad, keepsFindings: !!command.onRows };
    const here = new BlockAnnotator(job, this.annotator);
    const take = async (block: AnnotatedBlock): Promise<void> => {
      await file.add(block.bytes);
      for (const fault of block.overlong) complain(`${describeFault(layout.name, fault)}; the row has no result`);
      for (const fault of block.faults) reportBadRecord(describeFault(layout.name, fault), flags);
      this.tally.add(block);
      command.onRows?.(block.kept, layout);
      blocks.finish(block);
      const bytesDone = this.bytesDone + input.bytesRead() * blocks.shareFinished;
      showProgress(counted(this.tally.rowCount, 'row'), this.bytesInAll && bytesDone / this.bytesInAll);
    };
    if (others) for await (const block of others.share(takingTurns(blocks), job, here)) await take(block);
    else for await (const block of takingTurns(blocks)) await take(here.annotate(block));
    this.bytesDone += input.bytesRead();
  }

  async finish(): Promise<void> {
    await this.file?.close();
    this.sink.commit();
  }

  private begin({ layout }: Records): Promise<OutputFile> {
    const { flags, sink, annotator } = this;
    const output = planOutput(layout, annotator.fields, {
      ...flags,
      format: this.chosenFormat(layout.format),
      isFile: !isStandardOutput(flags.out),
    });
    if (output.format === 'xlsx' && sink.isTerminal)
      throw new UsageError('a workbook is binary; name a file with --out');
    const needsEscapes = sink.isTerminal && !(annotator.display && output.format === 'text');
    return OutputFile.open(output, (bytes) =>
      sink.write(needsEscapes ? Buffer.from(escapeControls(Buffer.from(bytes).toString())) : bytes),
    );
  }

  /** Undefined stands for the input's own form. */
  private chosenFormat(own: Format): Format | undefined {
    const { outputFormat, out = '', text } = this.flags;
    const named = formatOfName(out);
    if (outputFormat || named) return outputFormat ?? (named === own && own !== 'xlsx' ? undefined : named);
    return text || (this.annotator.display && this.sink.isTerminal) ? 'text' : undefined;
  }
}
