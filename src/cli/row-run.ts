/** Drives `classify`, `explain` and `tag`: files in, the same rows out with results added. */

import type { AnnotatedBlock } from '../annotate/annotate.js';
import { UsageError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { describeFault, type Format, formatOfName, type Layout } from '../records/layout/layout.js';
import { openRecords } from '../records/open.js';
import { footerOf, headerOf, type Output, planOutput } from '../records/write/output.js';
import type { Digest } from '../report/digest.js';
import { counted } from '../report/numbers.js';
import { Tally } from '../report/summary.js';
import { escapeControls } from '../report/terminal.js';
import type { BlockJob, Work } from './block-work.js';
import { BAD_DATA } from './io/exit.js';
import { type Input, openInput, reportBadRecord } from './io/input.js';
import { inputPaths, statInput } from './io/input-paths.js';
import { clearProgress, complain, inform, showProgress } from './io/messages.js';
import { checkOutputs, isStandardOutput } from './io/output-paths.js';
import { openSink, type Sink } from './io/sink.js';
import type { ModelFlags, RowFlags } from './options.js';
import { type Runner, startRunner } from './runner.js';

export interface RowCommand {
  work: Work;
  fields: string[];
  model?: Model;
  /** Whether its text output is laid out for people, already harmless to a terminal, and a terminal's default. */
  hasDisplay?: boolean;
  digest?: Digest;
}

/** Checks the files and flags that a command was given, and returns the paths to read. */
export function checkPaths(files: string[], flags: RowFlags & ModelFlags & { report?: string }): string[] {
  if (flags.text && files.length > 0) throw new UsageError('give files or --text, not both');
  const paths = flags.text ? [] : inputPaths(files);
  checkOutputs([flags.out, flags.report], [...paths, flags.model, ...(flags.lexicon ?? [])]);
  return paths;
}

export async function runRows(paths: string[], flags: RowFlags, command: RowCommand): Promise<Tally> {
  const runner = await startRunner(command.work, command.model, flags.workers);
  const run = new RowRun(flags, command, runner, await openSink(flags.out), totalBytes(paths));
  if (flags.text) await run.read(await openMessages(flags.text));
  for (const path of paths) await run.read(await openInput(path, flags));
  await run.finish();
  await runner.close();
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

class RowRun {
  readonly tally = new Tally();
  private output?: Output;
  private bytesDone = 0;

  constructor(
    private readonly flags: RowFlags,
    private readonly command: RowCommand,
    private readonly runner: Runner,
    private readonly sink: Sink,
    private readonly bytesInAll?: number,
  ) {}

  async read(input: Input): Promise<void> {
    // An empty file has no columns, so it leaves the output's form to the next one.
    if (!this.output || (this.output.columns.length === 0 && this.output.format !== 'json')) await this.begin(input);
    for await (const block of this.runner.run(input.blocks, this.jobFor(input.layout, this.output as Output))) {
      await this.take(block, input.layout);
      const share = this.bytesInAll && (this.bytesDone + input.bytesRead()) / this.bytesInAll;
      showProgress(counted(this.tally.rowCount, 'row'), share);
    }
    this.bytesDone += input.bytesRead();
  }

  async finish(): Promise<void> {
    await this.writeText(footerOf(this.output as Output));
    this.sink.commit();
  }

  private async begin({ layout, isMarked }: Input): Promise<void> {
    const { flags, command } = this;
    this.output = planOutput(layout, command.fields, {
      format: this.chosenFormat(layout),
      rawCells: flags.rawCells,
      // A file that came from Excel will go back there.
      isMarked: isMarked && !isStandardOutput(flags.out),
    });
    await this.writeText(headerOf(this.output));
  }

  /** Undefined stands for the input's own form. */
  private chosenFormat(layout: Layout): Format | undefined {
    const { outputFormat, out = '', text } = this.flags;
    const named = formatOfName(out);
    if (outputFormat || named) return outputFormat ?? (named === layout.format ? undefined : named);
    return text || (this.command.hasDisplay && this.sink.isTerminal) ? 'text' : undefined;
  }

  private jobFor(layout: Layout, output: Output): BlockJob {
    const { digest, hasDisplay } = this.command;
    const escapesControls = this.sink.isTerminal && !(hasDisplay && output.format === 'text');
    return { layout, output, skipBad: this.flags.skipBad, keepScores: digest !== undefined, escapesControls };
  }

  private async take(block: AnnotatedBlock, { name }: Layout): Promise<void> {
    const opensArray = this.output?.format === 'json' && this.tally.rowCount === 0;
    if (block.rowCount > 0) await this.sink.write(opensArray ? block.bytes.subarray(1) : block.bytes);
    for (const fault of block.overlong) complain(`${describeFault(name, fault)}; the row has no result`);
    for (const fault of block.faults) reportBadRecord(describeFault(name, fault), this.flags);
    this.tally.add(block);
    if (block.texts && block.probabilities) this.command.digest?.add(block.texts, block.probabilities);
  }

  private async writeText(text: string): Promise<void> {
    await this.sink.write(Buffer.from(this.sink.isTerminal ? escapeControls(text) : text));
  }
}
