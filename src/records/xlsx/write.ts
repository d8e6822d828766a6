import { writeXlsxStream } from 'hucre/xlsx';
import { readRows, spell, type Value } from './cells.js';

/** In characters. */
const WIDTH = { least: 10, most: 80, margin: 2 };
/** A workbook spells some characters so, and so must escape a text that has this spelling. */
const ESCAPE = /_(?=x[\da-f]{4}_)/gi;

/** Turns blocks of a table in the sheet's dialect into a workbook, in flat memory. The first block is the header. */
export class WorkbookWriter {
  private readonly queue = new TransformStream<Value[][], Value[][]>();
  private readonly input = this.queue.writable.getWriter();
  private readonly written: Promise<void>;

  constructor(
    write: (bytes: Uint8Array) => Promise<void> | void,
    private readonly hasDecimalCommas: boolean,
  ) {
    this.written = this.pump(write);
    // The next call reports it.
    this.written.catch(() => {});
  }

  async add(bytes: Uint8Array): Promise<void> {
    const escaped = (value: Value): Value => (typeof value === 'string' ? value.replace(ESCAPE, '_x005F_') : value);
    const rows = readRows(bytes, this.hasDecimalCommas).map((row) => row.map(escaped));
    await Promise.race([this.input.write(rows), this.written]);
  }

  async close(): Promise<void> {
    await Promise.all([this.input.close(), this.written]);
  }

  private async pump(write: (bytes: Uint8Array) => Promise<void> | void): Promise<void> {
    const output = this.queue.readable.getReader();
    const next = async (): Promise<Value[][] | undefined> => (await output.read()).value;
    const first = [...((await next()) ?? []), ...((await next()) ?? [])];
    async function* rows(): AsyncGenerator<Value[]> {
      for (let block: Value[][] | undefined = first; block; block = await next()) yield* block;
    }
    const columns = first[0]?.map((_, column) => styleOf(first.map((row) => row[column])));
    await writeXlsxStream(rows(), { name: 'Results', columns, freezePane: { rows: 1 } }).pipeTo(
      new WritableStream({ write }),
    );
  }
}

/** A column's width and format, by its first values. */
function styleOf(values: Value[]): { width: number; numFmt?: string } {
  const longest = values.reduce((most: number, value) => Math.max(most, spell(value).length), WIDTH.least);
  const hasTimes = values.some((value) => value instanceof Date && spell(value).includes('T'));
  return { width: Math.min(longest + WIDTH.margin, WIDTH.most), numFmt: hasTimes ? 'yyyy-mm-dd hh:mm:ss' : undefined };
}
