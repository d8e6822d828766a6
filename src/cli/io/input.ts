/** Opens files of records, and tells the user how they are read. */
import { DataError } from '../../base/errors.js';
import { openRecords, type Records } from '../../records/open.js';
import { counted } from '../../report/numbers.js';
import type { InputFlags, LabelFlags } from '../options.js';
import { openBytes } from './input-bytes.js';
import { nameOf } from './input-paths.js';
import { complain, inform } from './messages.js';

export interface Input extends Records {
  /** How much of the file has been read, as it lies on the disk. */
  bytesRead(): number;
}

/** Opens a file of records, or standard input for `-`. */
export async function openInput(path: string, flags: InputFlags & LabelFlags & { labelled?: boolean }): Promise<Input> {
  const name = nameOf(path);
  const { chunks, bytesRead } = openBytes(path);
  const records = await openRecords(chunks, { ...flags, name, format: flags.inputFormat });
  if (records.titleLines > 0) inform(`${name}: passed over ${counted(records.titleLines, 'line')} above the header`);
  if (records.layout.phrase)
    inform(`${name}: reading the phrases that "start" and "end" mark (--no-phrases: whole texts)`);
  return { ...records, bytesRead };
}

/** Stops the run, or with `--skip-bad` says what is passed over. */
export function reportBadRecord(fault: string, { skipBad }: InputFlags): void {
  if (!skipBad) throw new DataError(`${fault} (--skip-bad goes on without it)`);
  complain(`${fault}; skipped`);
}
