import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Blocks } from '../../src/records/blocks.js';
import { type Layout, MAX_RECORD_BYTES } from '../../src/records/layout/layout.js';
import { parseBlock } from '../../src/records/rows.js';
import { chunksOf, read } from './read.js';

const RUNS = { seed: 1, numRuns: 250 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 30 });

async function readInPieces(text: string, layout: Layout, size: number) {
  const parsed = [];
  for await (const block of new Blocks(chunksOf(text, size), layout, 1)) parsed.push(parseBlock(block, layout));
  return { rows: parsed.flatMap(({ rows }) => rows), faults: parsed.flatMap(({ faults }) => faults) };
}

describe('where a file is cut never changes what is read', () => {
  test.each([
    ['a.csv', 'id,text\n', textOf('é', '"', '"', ',', ' ', '\n', '\r\n')],
    ['a.tsv', 'id\ttext\n', textOf('a', '"', '"', '\t', ' ', '\n', '\r\n')],
    [
      'a.json',
      '{"data":[{"text":""}]}',
      textOf('{"data":[', '{"text":"a"}', '"n":', ',', '\n', '{', '}', '"', '1', ']'),
    ],
    ['a.json', '[{"text":""}]', textOf('{"text":"a\\"]"}', '"b\\\\"', ',', '\n', '{', '}', '"', '1', ']')],
  ])('%s', async (name, head, texts) => {
    const { layout } = await read(name, head);
    const property = fc.property(texts, fc.integer({ min: 1, max: 7 }), async (text, size) => {
      expect(await readInPieces(text, layout, size)).toEqual(await readInPieces(text, layout, 2 ** 16));
    });
    await fc.assert(property, RUNS);
  });
});

test('CSV is read as csv-parse reads it', async () => {
  const cell = textOf('a', 'é', '"', ',', ';', '\t', ' ', '\n', '\r\n');
  const property = fc.property(fc.array(fc.tuple(fc.constant('1'), cell, cell)), async (rows) => {
    const file = stringify([['id', 'text', 'note'], ...rows]);
    const expected = parse<Record<string, string>>(file, { columns: true });
    for (const column of ['text', 'note']) {
      expect((await read('a.csv', file, { column })).texts).toEqual(expected.map((row) => row[column]));
    }
  });
  await fc.assert(property, RUNS);
});

describe('malformed records', () => {
  test('each is named by its line, and the others are read', async () => {
    const { texts, faults } = await read('a.csv', 'id,text\n1,"two\nlines"\n2,"unclosed\n3,"fine"\n4,a,b\n5\n6,last\n');
    expect(texts).toEqual(['two\nlines', 'fine', 'last']);
    expect(faults.map(({ line }) => line)).toEqual([4, 6, 7]);
  });

  test('in JSON Lines too', async () => {
    const { texts, faults } = await read('a.jsonl', '{"text":"a"}\n{"text":\n\n7\n{"text":[]}\n{"text":null}\n');
    expect(texts).toEqual(['a', '']);
    expect(faults.map(({ line }) => line)).toEqual([2, 4, 5]);
  });

  test('an array that is cut short is noticed, even between records', async () => {
    expect((await read('a.json', '[\n{"text":"a"},\n')).faults).toEqual([
      { line: 3, message: 'the JSON is cut short' },
    ]);
  });

  test.each([2 ** 18, 2 ** 20 - 1])('the limit on a record is exact, in chunks of %i bytes', async (size) => {
    const rows = [0, 1].map((extra) => `${'a'.repeat(MAX_RECORD_BYTES - 2 + extra)},${extra}\n`);
    const { texts, faults } = await read('a.csv', `id,text\n${rows.join('')}last,2\n`, {}, size);
    expect([texts, faults.map(({ line }) => line)]).toEqual([['0', '2'], [3]]);
  });

  test('a record past the limit costs only its own line', async () => {
    const row = `9,${'a'.repeat(2 ** 16)}\n`;
    const unclosed = await read('a.csv', `id,text\n1,"open\n${row.repeat(150)}`, {}, 2 ** 18);
    expect([unclosed.rows.length, unclosed.faults.map(({ line }) => line)]).toEqual([150, [2]]);
    const long = await read('a.csv', `id,text\n1,${'a'.repeat(MAX_RECORD_BYTES + 2 ** 18)}\n2,b\n`, {}, 2 ** 18);
    expect(long).toMatchObject({
      rows: [{ line: 3, text: 'b' }],
      faults: [{ line: 2, message: expect.stringContaining('8 MiB') }],
    });
  });
});

describe('quotes in TSV', () => {
  const STRAY = ['"Edible" is high praise', '"opens here', 'and closes here"', '"never closed'];

  test.each([0, 9000])('stray ones are text, after %i rows without any', async (count) => {
    const texts = [...Array(count).fill('no quotes here'), ...STRAY];
    const file = `id\ttext\n${texts.map((text) => `1\t${text}\n`).join('')}`;
    expect(await read('a.tsv', file)).toMatchObject({ texts, faults: [] });
  });

  test('real ones may hold line breaks and tabs', async () => {
    expect((await read('a.tsv', 'id\ttext\n1\t"a\nb"\n2\t"c\td"\n')).texts).toEqual(['a\nb', 'c\td']);
  });

  test('a cell that looks like two rows is one, if other cells show that the file is quoted', async () => {
    const texts = ['Hello,\n\tit broke', 'two\nlines'];
    const file = stringify([['id', 'text'], ...texts.map((text) => ['1', text])], { delimiter: '\t' });
    expect(await read('a.tsv', file)).toMatchObject({ texts, faults: [] });
    expect((await read('a.tsv', 'id\ttext\n1\t"opens\n2\tcloses"\n')).texts).toEqual(['"opens', 'closes"']);
  });
});
