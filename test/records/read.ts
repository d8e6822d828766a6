import { type Fault, openRecords, parseBlock, type ReadOptions, type Row } from '../../src/records/index.js';

export function chunksOf(contents: string | Uint8Array, size = 2 ** 16) {
  const bytes = typeof contents === 'string' ? Buffer.from(contents) : contents;
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

/** Reads a whole file that arrives in chunks of `size` bytes. */
export async function read(
  name: string,
  contents: string | Uint8Array,
  options: Partial<ReadOptions> = {},
  size?: number,
) {
  const records = await openRecords(chunksOf(contents, size), { name, ...options });
  const rows: Row[] = [];
  const faults: Fault[] = [];
  for await (const block of records.blocks) {
    const parsed = parseBlock(block, records.layout);
    rows.push(...parsed.rows);
    faults.push(...parsed.faults);
  }
  return { ...records, rows, faults, texts: rows.map(({ text }) => text) };
}
