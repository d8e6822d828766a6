import { describe, expect, test } from 'vitest';
import { openRecords, parseBlock } from '../../src/records/index.js';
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
    ['a title', 'a.csv', `Export of May\n${CSV}`],
    ['a title with a comma', 'a.csv', `Export, May\n\n${CSV}`],
    ['a table that is called a workbook', 'a.xlsx', CSV],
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
    ['stdin', 'id,type,feedback\na,call,Love it\n\nb,review,Rude\nc,call,Great\n', ['id', 'type', 'feedback']],
    ['a.csv', 'id,type,feedback\na,call,Love it\n\nb,review,Rude\nc,call,Great\n', ['id', 'type', 'feedback']],
    ['a.csv', ',type,feedback\na1,comment,Love it\na2,call,Rude\n', ['', 'type', 'feedback']],
    ['a.csv', 'id,type,\na1,comment,Love it\na2,call,Rude\n', ['id', 'type', '']],
    ['a.csv', 'id,\n1,comment\n', ['id', '']],
    ['a.csv', 'Title\nid;feedback\n1;a, b\n2;c, d\n', ['id', 'feedback']],
    ['a.jsonl', '{"feedback":"a","embed":{"content":"b"}}', ['feedback', 'embed.content']],
    ['a.json', '{"message":"Success","data":{"text":"a"}}', ['message', 'data.text']],
    ['a.json', '{"message":"Success","data":[{"feedback":"a"}]}', ['feedback']],
    ['a.jsonl', '{"id":1,"user":{"name":"a"}}', ['id', 'user.name']],
  ])('an unclear header lists the columns: %s %j', async (name, contents, columns) => {
    let names: string[] = [];
    const onChoices = (_option, choices) => {
      names = choices.map((choice) => choice.name);
    };
    await expect(read(name, contents, { onChoices })).rejects.toMatchObject({
      option: 'column',
      message: expect.stringContaining('--column'),
    });
    expect(names).toEqual(columns);
  });
});

describe('the header', () => {
  const HEADERLESS = 'I love it,positive\nI hate it,negative\nGreat,positive\n';

  test.each([
    [HEADERLESS, { column: '1' }, '--no-header'],
    ['Great,positive\nBad,negative\n', { column: '1' }, '--no-header'],
    ['Review\nid,text\n1,a\n', {}, 'line 1 or line 2'],
  ])('that may be data or a title is asked about: %j', async (contents, options, advice) => {
    await expect(read('a.csv', contents, options)).rejects.toThrow(advice);
  });

  test.each([
    [HEADERLESS, { column: '1', header: false }, ['I love it', 'I hate it', 'Great'], []],
    [HEADERLESS, { column: '1', headerLine: 2 }, ['Great'], ['passed over 1 line']],
    ['id,feedback\n1,a\n', { column: '2' }, ['a'], ['took "id, feedback" for the header']],
    ['id,text\n1,a\n', { column: '2' }, ['a'], []],
    ['Nice, thanks\nBad\nFine\n', { header: false }, ['Nice, thanks', 'Bad', 'Fine'], []],
    ['a;1,5\nb;2,5\n', { header: false, column: '1' }, ['a', 'b'], []],
    ['text\na, b\nc, review\n', { column: '#1' }, ['a, b', 'c, review'], []],
    ['text,text\na,b\n', { column: '#2' }, ['b'], []],
    ['From:,May\nTo:,June\n\nid,day,feedback\n1,2,a\n', { column: 'feedback' }, ['a'], ['passed over 3 lines']],
  ])('%j with %j', async (contents, options, texts, notes) => {
    expect(await read('a.csv', contents, options)).toMatchObject({
      texts,
      faults: [],
      notes: notes.map((note) => expect.stringContaining(note)),
    });
  });
});

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'a PNG picture'],
  ['\xff\xd8\xff\xe0\0\x10JFIF', 'a JPEG picture'],
  ['%PDF-1.7\n', 'a PDF document'],
  ['\xd0\xcf\x11\xe0\xa1\xb1', 'an old Office file'],
  ['\x7fELF\x02\x01\x01\0\0\0\xe9', 'a binary file'],
  ['<!DOCTYPE html>\n<p>Not found', 'an HTML or XML page'],
])('%j is named for what it is, whatever the encoding', async (start, kind) => {
  for (const encoding of [undefined, 'windows-1252']) {
    await expect(read('a.csv', Buffer.from(start, 'latin1'), { encoding })).rejects.toThrow(`a.csv: this is ${kind}`);
  }
});

test('zero bytes in a cell do not make a file binary', async () => {
  expect((await read('a.csv', 'text\na\0\0\0\n')).texts).toEqual(['a\0\0\0']);
});

describe('phrases', () => {
  test('word positions count empty pieces, and the end is inclusive', async () => {
    const { rows } = await read('a.tsv', 'start\tend\ttext\n2\t3\tso  very good indeed\n0\t0\tbad day', {
      phrases: true,
    });
    expect(rows.map(({ text, phrase }) => text.slice(phrase?.start, phrase?.end))).toEqual(['very good', 'bad']);
  });

  test('columns named start and end are left alone, unless phrases are asked for', async () => {
    const file = 'start,end,text\n1,1,so good\n0,0,bad\n';
    expect((await read('a.csv', file)).layout.phrase).toBeUndefined();
    const dated = await read('a.csv', `${file}2024-01-01,2024-01-02,good\n30,45,bad\n`, { phrases: true });
    expect(dated.faults.map(({ line }) => line)).toEqual([4, 5]);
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
