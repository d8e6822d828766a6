import { parseBlock } from '../../../records/rows.js';
import { runSpout, type SpoutMessage } from '../../../services/storm/spout.js';
import { openInput } from '../../io/input.js';
import { inputPaths } from '../../io/input-paths.js';

export interface SpoutFlags {
  column?: string;
  batch: number;
  repeat: number;
}

export function spout(file: string, flags: SpoutFlags): Promise<void> {
  inputPaths([file]);
  return runSpout(readMessages(file, flags), flags.batch);
}

/** A record that cannot be read is sent on too, so it reaches the error stream under its line number. */
async function* readMessages(file: string, { column, repeat }: SpoutFlags): AsyncGenerator<SpoutMessage[]> {
  for (let pass = 0; pass < repeat; pass++) {
    const { blocks, layout } = await openInput(file, { column: column || undefined, phrases: false });
    for await (const block of blocks) {
      const { rows, faults } = parseBlock(block, layout);
      yield rows.map(({ line, text }) => ({ id: line, text }));
      yield faults.map(({ line, message }) => ({ id: line, text: { unreadable: message } }));
    }
  }
}
