import { describe, expect, test } from 'vitest';
import { ColumnError, openRecords, parseBlock } from '../../src/records/index.js';
import { read } from './read.js';

const TEXTS = ['I love it, café 😍', 'The "new" one; awful'];
const CSV = 'id,text\n1,"I love it, café 😍"\n2,"The ""new"" one; awful"\n';
const TSV = 'id\ttext\n1\tI love it, café 😍\n2\t"The ""new"" one; awful"\n';
const OBJECTS = TEXTS.map((text, id) => ({ id, text }));
const JSONL = OBJECTS.map((object) => `${JSON.stringify(object)}\n`).join('');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('files as people save them', () => {
  test.each<[string, string, string | Uint8Array]>([
    ['clean', 'a.csv', CSV],
    ['a byte order mark', 'a.csv', `\ufeff${CSV}`],
    ['Windows line ends', 'a.csv', CSV.replaceAll('\n', '\r\n')],
    ['old Mac line ends', 'a.csv', CSV.replaceAll('\n', '\r')],
    ['mixed line ends', 'a.csv', CSV.replace('\n', '\r\n')],
    ['no last line end', 'a.CSV', CSV.trimEnd()],
    ['semicolons', 'a.csv', 'id;text\n1;I love it, café 😍\n2;"The ""new"" one; awful"\n'],
    ['a sep= line', 'a.csv', `sep=,\n${CSV}`],
    ['a title', 'a.csv', `Export, May\n\n${CSV}`],
    ['a title that is a usual name', 'a.csv', `Review\n${CSV}`],
    ['a padded title', 'a.csv', `Export,\n,\n${CSV}`],
    ['blank rows', 'a.csv', `\n${CSV.replace('\n2', '\n\n  \n,\n2')},\n\n`],
    ['another case and spacing', 'a.csv', CSV.replace('id,text', 'ID, Full Text ')],
    ['spaces around quotes', 'a.csv', CSV.replaceAll(',"', ', "').replaceAll('"\n', '" \n')],
    ['a trailing delimiter', 'a.csv', CSV.replaceAll('"\n', '",\n')],
    ['one column with bare commas', 'a.csv', `text\n${TEXTS.join('\n')}`],
    ['TSV from pandas', 'a.tsv', TSV],
    ['unquoted TSV', 'a.tsv', `id\ttext\n1\t${TEXTS[0]}\n2\t${TEXTS[1]}\n`],
    ['tabs in a .csv', 'a.csv', TSV],
    ["Excel's Unicode text", 'a.txt', utf16(`\ufeff${TSV.replace(TEXTS[0], '"$&"').replaceAll('\n', '\r\n')}`)],
    ['big-endian UTF-16', 'a.csv', utf16(`\ufeff${CSV}`).swap16()],
    ['piped CSV', 'stdin', CSV],
    ['piped JSON Lines', 'stdin', JSONL],
    ['piped lines', 'stdin', TEXTS.join('\r\n')],
    ['JSON Lines with blank lines', 'a.jsonl', JSONL.replaceAll('\n', '\r\n \r\n')],
    ['a JSON array', 'a.json', JSON.stringify(OBJECTS)],
    ['an indented array in a .jsonl', 'a.jsonl', JSON.stringify(OBJECTS, undefined, 2)],
    ['an array of strings', 'a.json', JSON.stringify(TEXTS)],
    ['indented objects', 'a.json', OBJECTS.map((object) => JSON.stringify(object, undefined, 2)).join('\n')],
    ['a nested text', 'a.jsonl', OBJECTS.map((data) => JSON.stringify({ data })).join('\n')],
    ['keys that differ by record', 'a.jsonl', JSONL.replace('"text"', '"Full_Text"')],
  ])('%s', async (_, name, contents) => {
    for (const size of [1, 2 ** 16])
      expect(await read(name, contents, {}, size)).toMatchObject({ texts: TEXTS, faults: [] });
  });

  test.each([
    [['[NAME] is great', 'no']],
    [['Nice, thanks', 'Bad, sorry']],
    [['hello', '', 'review', 'great, comment']],
    [['"Edible" is high praise', '"never closed']],
  ])('plain lines stay plain lines: %j', async (lines) => {
    expect((await read('stdin', lines.join('\n'))).texts).toEqual(lines);
  });
});

describe('encodings', () => {
  const windows = Buffer.from('id,text\n1,ok\n2,caf\xe9 \x93x\x94 \x80\n', 'latin1');

  test('bytes that do not fit name the line and --encoding', async () => {
    await expect(read('a.csv', windows)).rejects.toThrow(/^a\.csv:3: .*--encoding/);
    await expect(read('a.txt', utf16('plain lines'))).rejects.toThrow('--encoding utf-16le');
  });

  test('a named encoding is used', async () => {
    expect((await read('a.csv', windows, { encoding: 'windows-1252' })).texts).toEqual(['ok', 'café “x” €']);
    await expect(read('a.csv', CSV, { encoding: 'klingon' })).rejects.toMatchObject({ name: 'UsageError' });
  });
});

describe('the text column', () => {
  test('is given by name, path or number', async () => {
    expect((await read('a.csv', 'text,My Notes\na,b', { column: 'my notes' })).texts).toEqual(['b']);
    expect((await read('a.jsonl', '{"text":"a","data":{"text":"b"}}', { column: 'data.text' })).texts).toEqual(['b']);
    expect((await read('a.csv', '0,a\n4,b', { column: '2', header: false })).texts).toEqual(['a', 'b']);
  });

  test.each([
    ['a.csv', 'id,words\n1,a\n', ['id', 'words']],
    ['stdin', 'id,words\n1,a\n2,b\n', ['id', 'words']],
    ['a.csv', 'comment,review\na,b\n', ['comment', 'review']],
    ['a.csv', 'text,text\na,b\n', ['text', 'text']],
    ['a.csv', 'id,kind,words\n1,post,a\n2,comment,b\n3,post,c\n', ['id', 'kind', 'words']],
    ['a.csv', ',kind,words\n0,text,a\n1,photo,b\n', ['', 'kind', 'words']],
    ['a.json', '[{}]', []],
    ['a.json', '{"data":[{"text":"a"}]}', ['data']],
    ['a.jsonl', '{"id":1,"user":{"name":"a"}}', ['id', 'user.name']],
  ])('an unclear header lists the columns: %s %j', async (name, contents, columns) => {
    const error = await read(name, contents).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ColumnError);
    expect(error).toMatchObject({ columns, message: expect.stringContaining('--column') });
  });
});

describe('phrases', () => {
  test('word positions count empty pieces, and the end is inclusive', async () => {
    const { rows } = await read('a.tsv', 'start\tend\ttext\n2\t3\tso  very good indeed\n0\t0\tbad day');
    expect(rows.map(({ text, phrase }) => text.slice(phrase?.start, phrase?.end))).toEqual(['very good', 'bad']);
  });

  test('other columns named start and end are left alone, unless phrases are asked for', async () => {
    const file = 'start,end,text\n2024-01-01,2024-01-02,good\n30,45,bad\n';
    expect((await read('a.csv', file)).layout.phrase).toBeUndefined();
    expect((await read('a.csv', file, { phrases: true })).faults.map(({ line }) => line)).toEqual([2, 3]);
  });
});

test('a live feed is read without waiting for its end', async () => {
  async function* feed() {
    yield Buffer.from('first\n');
    await new Promise(() => {});
  }
  const { blocks, layout } = await openRecords(feed(), { name: 'stdin' });
  const { value } = await blocks[Symbol.asyncIterator]().next();
  expect(parseBlock(value, layout).rows).toMatchObject([{ text: 'first' }]);
});

test('a long first line is read, whatever it is made of', async () => {
  const line = 'word '.repeat(100_000);
  expect((await read('stdin', `${line}\nshort`)).texts).toEqual([line, 'short']);
  const { faults } = await read('a.tsv', `id\ttext\n${'"a\tb"\t'.repeat(100_000)}\n`);
  expect(faults).toMatchObject([{ line: 2 }]);
});

test.each(['# Export', '// Export', '```json'])(
  'piped JSON Lines under "%s" are not taken for plain text',
  async (top) => {
    const { texts, faults } = await read('stdin', `${top}\n${JSONL}`);
    expect(texts).toEqual(TEXTS);
    expect(faults).toMatchObject([{ line: 1, message: expect.stringContaining('is not a JSON object') }]);
    expect((await read('stdin', `${top}\n#so good\n`)).texts).toEqual([top, '#so good']);
  },
);
