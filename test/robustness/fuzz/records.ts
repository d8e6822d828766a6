import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Random } from '../../../src/base/random.js';
import { Blocks } from '../../../src/records/blocks.js';
import { openRecords } from '../../../src/records/index.js';
import type { Format } from '../../../src/records/layout/layout.js';
import { addLengths } from '../../annotate/convert.js';
import { chunksOf } from '../../records/read.js';
import { unlessRefused } from '../checks.js';
import { awkwardText } from '../texts.js';
import { flipBytes } from './alter.js';

const FORMATS = ['csv', 'tsv', 'jsonl', 'json'] as const;
const SLIPS = ['', ...'"",;\t\r\n\\{}[]:'];
const FIELD = 'score';

type Row = Record<string, string>;

function fileOf(rows: Row[], format: Format, random: Random): string {
  const newline = random.pick(['\n', '\r\n', '\r']);
  if (format === 'json') return JSON.stringify(rows, undefined, random.below(3)).replaceAll('\n', newline);
  if (format === 'jsonl') return rows.map((row) => JSON.stringify(row)).join(newline);
  const delimiter = format === 'tsv' ? '\t' : random.pick(',;|');
  const quoting = { quoted: random.next() < 0.3, quoted_match: /[\r\n]/ };
  return stringify(rows, { header: true, delimiter, record_delimiter: newline, eof: random.next() < 0.5, ...quoting });
}

function encoded(file: string, random: Random): Buffer {
  const marked = `\ufeff${file}`;
  return random.pick([Buffer.from(file), Buffer.from(marked), Buffer.from(marked, 'utf16le')]);
}

function damage(file: string, random: Random): Uint8Array {
  let text = file;
  for (let count = random.pick([1, 1, 3, 20]); count > 0; count--) {
    const at = random.below(text.length);
    text = text.slice(0, at) + random.pick(SLIPS) + text.slice(at + random.below(2));
  }
  const bytes = Buffer.from(text);
  return random.pick([bytes, bytes, bytes.subarray(0, random.below(bytes.length)), flipBytes(bytes, random)]);
}

/** The output as other readers see it. */
function rowsIn(text: string, format: Format): Row[] {
  if (format === 'json') return JSON.parse(text);
  if (format === 'jsonl') return JSON.parse(`[${text.trimEnd().replaceAll('}\n', '},')}]`);
  return parse<Row>(text, { columns: true, delimiter: format === 'tsv' ? '\t' : ',', record_delimiter: '\n' });
}

async function checkWhole(rows: Row[], file: string, name: string, format: Format, random: Random): Promise<void> {
  const records = await openRecords(chunksOf(encoded(file, random), 1 + random.below(300)), { name });
  const { text, faults } = await addLengths(records, { format, rawCells: true });
  assert.deepEqual(faults, []);
  const read = rowsIn(text, format).map((row) => ({ ...row, [FIELD]: Number(row[FIELD]) }));
  assert.deepEqual(
    read,
    rows.map((row) => ({ ...row, [FIELD]: row.text.trim() === '' ? 0 : row.text.length % 10 })),
  );
}

async function checkDamaged(bytes: Uint8Array, name: string, format: Format, random: Random): Promise<boolean> {
  const { layout, blocks } = await openRecords([bytes], { name });
  const body: Uint8Array[] = [];
  for await (const block of blocks) body.push(block.bytes.slice());
  const inPieces = (size: number) =>
    addLengths(
      { layout, blocks: new Blocks(chunksOf(Buffer.concat(body), size), layout, 1) },
      { format, rawCells: true },
      true,
    );
  const whole = await inPieces(bytes.length + 1);
  assert.deepEqual(await inPieces(1 + random.below(random.pick([8, 200]))), whole);
  // A TSV's rows are copied, stray quotes and all.
  if (format !== 'tsv' || layout.format !== 'tsv') assert.equal(rowsIn(whole.text, format).length, whole.rowCount);
  return whole.faults.length === 0;
}

/** A whole file keeps every cell. A damaged one gives well-formed output and faults, the same however it is cut. */
export async function fuzzRecords(random: Random): Promise<boolean> {
  const cell = (): string => Buffer.from(awkwardText(random)).toString();
  const rows = Array.from({ length: 1 + random.below(6) }, (_, id) => ({ id: `${id}`, text: cell(), note: cell() }));
  // With no cell that needs its quotes, a TSV can have two readings.
  rows[0].id = '"';
  const [from, to] = [random.pick(FORMATS), random.pick(FORMATS)];
  const file = fileOf(rows, from, random);
  // A TSV's rows would be copied as written, which tests no reader.
  await checkWhole(rows, file, `file.${from}`, from === 'tsv' && to === 'tsv' ? 'csv' : to, random);
  return (await unlessRefused(() => checkDamaged(damage(file, random), `file.${from}`, to, random))) ?? false;
}
