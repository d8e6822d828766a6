/** The processes that Storm starts. Standard output carries the protocol alone; Storm logs standard error. */
import { parseBlock } from '../../../records/parse.js';
import { runBolt, type Step } from '../../../services/storm/bolt.js';
import { runSink } from '../../../services/storm/sink.js';
import { inPasses, runSpout, type SpoutMessage } from '../../../services/storm/spout.js';
import type { StageName } from '../../../services/storm/stage-names.js';
import { fusedStep, stageStep } from '../../../services/storm/steps.js';
import { openInput } from '../../io/input.js';
import { inputPaths } from '../../io/input-paths.js';
import { loadModel } from '../../model.js';
import type { ModelFlags } from '../../options.js';

const PIPES = { input: process.stdin, output: process.stdout };

interface BoltFlags extends ModelFlags {
  column: string;
  idColumn: string;
  stage?: StageName;
}

export interface SpoutFlags {
  column?: string;
  batch: number;
  repeat: number;
}

export async function bolt(flags: BoltFlags): Promise<void> {
  const model = await loadModel(flags);
  const step: Step = flags.stage ? await stageStep(model, flags.stage, flags.column) : fusedStep(model, flags.column);
  await runBolt(PIPES, step, flags.idColumn);
}

export function spout(file: string, flags: SpoutFlags): Promise<void> {
  inputPaths([file]);
  return runSpout(
    PIPES,
    inPasses(() => readMessages(file, flags.column), flags.repeat),
    flags.batch,
  );
}

export function sink(file: string): Promise<void> {
  return runSink(PIPES, file);
}

/** A record that cannot be read is sent on too, so it reaches the error stream under its line number. */
async function* readMessages(file: string, column?: string): AsyncGenerator<SpoutMessage[]> {
  const { blocks, layout } = await openInput(file, { column: column || undefined, phrases: false });
  for await (const block of blocks) {
    const { rows, faults } = parseBlock(block, layout);
    yield rows.map(({ line, text }) => ({ id: line, text }));
    yield faults.map(({ line, message }) => ({ id: line, text: { unreadable: message } }));
  }
}
