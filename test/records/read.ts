import { type Fault, openRecords, parseBlock, type ReadOptions } from '../../src/records/index.js';
import type { TextRow } from '../../src/records/rows.js';

/** Each chunk overwrites the one before, as a file's do. */
export function* chunksOf(contents: string | Uint8Array, size = 2 ** 16) {
  const bytes = Buffer.from(contents);
  const chunk = Buffer.alloc(size);
  for (let at = 0; at < bytes.length; at += size) yield chunk.subarray(0, bytes.copy(chunk, 0, at));
}

/** Reads a whole file that arrives in chunks of `size` bytes. */
export async function read(
  name: string,
  contents: string | Uint8Array,
  options: Partial<ReadOptions> = {},
  size?: number,
) {
  const records = await openRecords(chunksOf(contents, size), { name, ...options });
  const rows: TextRow[] = [];
  const faults: Fault[] = [];
  for await (const block of records.blocks) {
    const parsed = parseBlock(block, records.layout);
    rows.push(...parsed.rows);
    faults.push(...parsed.faults);
  }
  return { ...records, rows, faults, texts: rows.map(({ text }) => text) };
}
