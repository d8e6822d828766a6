import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { encodeParts } from '../../src/model/format.js';
import { scratch } from './command.js';

const { path, write, read, run } = scratch();
const model = await load();
const OPINIONS = 'opinions --model default';
const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true });
const linesOf = (jsonl: string) => jsonl.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];

const MIXED = 'The crew was lovely. But the wifi was terrible!';
const SPANISH = 'No me gusta nada el servicio de esta compañía, siempre llegan tarde';
write(
  'flights.csv',
  `airline,date,text
Kite,2024-03-01,${MIXED}
Kite,2024-03-01,The seats were awful
Kite,2024-03-02,I hate the seat
Lark,2024-03-02,The food was wonderful
Lark,2024-03-03,Boarding at gate 4
Lark,2024-03-03,Boarding at gate 5
Lark,2024-03-03,
`,
);

describe('rows for parts', () => {
  test("--sentences gives the library's sentences, and keeps a row with no text", () => {
    const { stdout, stderr } = run('classify flights.csv --sentences');
    const rows = rowsOf(stdout);
    expect(stdout).toMatch(/^airline,date,text,part,part_start,part_end,sentiment,score,/);
    expect(rows.slice(0, 2).map((row) => [row.part, +row.part_start, +row.part_end, row.sentiment])).toEqual(
      model.classifySentences(MIXED).map(({ text, start, end, label }) => [text, start, end, label]),
    );
    expect(rows.map(({ part }) => part !== '')).toEqual([...Array(7).fill(true), false]);
    expect(stderr).toMatch(/7 rows, 7 sentences: .*; 1 with no text/);
  });

  test('--target gives one row for each, which is empty where the word is lacking', () => {
    const { stdout, stderr } = run('classify flights.csv --target WIFI --output-format jsonl');
    const rows = linesOf(stdout);
    expect(rows.map(({ sentiment }) => sentiment)).toEqual(['negative', ...Array(6).fill(null)]);
    expect(rows[0]).toMatchObject({ part: 'wifi', part_start: 29, part_end: 33 });
    expect(stderr).toMatch(/7 rows, 1 mention: .*; 5 without "WIFI"/);
  });

  test('opinions gives a row for each thing judged, and no other', () => {
    const { stdout, stderr } = run(`${OPINIONS} flights.csv`);
    expect(rowsOf(stdout).map(({ airline, part, sentiment }) => `${airline} ${part} ${sentiment}`)).toEqual([
      'Kite crew positive',
      'Kite wifi negative',
      'Kite seats negative',
      'Kite seat negative',
      'Lark food positive',
    ]);
    expect(stderr).toContain('7 rows, 5 opinions: 40.0% positive, 60.0% negative; 2 with no opinion');
    expect(stderr).toContain('Most blamed: seats (2), wifi (1)');
  });

  test('a message with no opinion is not met with silence', () => {
    expect(run(`${OPINIONS} --text Boarding`).stderr).toBe('1 row, 0 opinions; 1 with no opinion\n');
  });

  test('the model of opinions is accurate', async () => {
    const { stdout } = run(['opinions', '--text', MIXED, '--output-format', 'jsonl']);
    const expected = (await load('accurate')).opinions(MIXED);
    expect(expected).not.toEqual([]);
    expect(linesOf(stdout).map(({ score }) => score)).toEqual(expected.map(({ score }) => +score.toFixed(4)));
  });

  const AWKWARD = '😀 Great, "really"\tgreat!\n=SUM(A1) is awful';
  test.each(['csv', 'tsv', 'xlsx', 'json', 'jsonl'])(
    'a part stays text in %s, and its offsets slice the message',
    (format) => {
      write('awkward.jsonl', JSON.stringify({ text: AWKWARD }));
      expect(run(`classify awkward.jsonl --sentences --out parts.${format}`).status).toBe(0);
      const rows = linesOf(run(`classify parts.${format} --output-format jsonl`).stdout);
      expect(rows.map(({ part }) => part)).toEqual(model.classifySentences(AWKWARD).map(({ text }) => text));
      for (const row of rows) expect(row.text.slice(row.part_start, row.part_end)).toBe(row.part);
      if (format === 'csv') expect(read('parts.csv')).toContain(",'=SUM(A1) is awful,");
    },
  );

  test('text output is an ordinary input', () => {
    const { stdout } = run(['classify', '--target', 'wifi', '--text', MIXED]);
    expect(stdout).toMatch(/^wifi\t29\t33\tnegative\t/);
    expect(run('classify --target wifi', { input: stdout }).stdout).toBe(stdout);
  });

  test('a row whose copies would be vast is refused', () => {
    write('book.csv', `text\nGood.\n${'It was fine. '.repeat(5000)}\n`);
    const { stderr, status } = run('classify book.csv --sentences');
    expect(stderr).toContain('book.csv:3: a copy of the row for each of its 5000 parts would pass the limit of 64 MiB');
    expect(status).toBe(1);
  });

  test.each(['classify --sentences', 'classify --target seat', OPINIONS])('%s is the same with workers', (command) => {
    const [header, ...rows] = readFileSync(path('flights.csv'), 'utf8').split(/(?<=\n)/);
    write('many.csv', header + rows.join('').repeat(300));
    const [alone, shared] = [1, 2].map((workers) =>
      run(`${command} many.csv --group-by airline --time-column date --workers ${workers}`),
    );
    expect(alone.stderr).toContain('2,100 rows');
    expect([shared.stdout, shared.stderr]).toEqual([alone.stdout, alone.stderr]);
  });
});

describe('groups and time', () => {
  test('the summary has each group and each period', () => {
    const { stderr, stdout } = run('classify flights.csv --group-by 1 --time-column date');
    expect(stderr).toMatch(/^airline +rows/m);
    expect(stdout).toBe(run('classify flights.csv').stdout);
    expect(stderr).toMatch(/^Lark +3 +33\.3% +6\.1–79\.2 +66\.7% +20\.8–93\.9 +0\.0% +0\.0–56\.2$/m);
    expect(stderr.match(/^2024-\S+ +\d/gm)?.map((line) => line.split(/ +/).join())).toEqual([
      '2024-03-01,2',
      '2024-03-02,2',
      '2024-03-03,2',
    ]);
  });

  test.each(['classify', 'classify --sentences', 'opinions'])('%s counts rows in other languages apart', (command) => {
    write('english.swm', encodeParts({ ...model.file.parts, englishOnly: true }));
    const input = `airline,text\nLark,The food was wonderful\nLark,"${SPANISH}"\n`;
    const { stderr } = run(`${command} --model english.swm --group-by airline`, { input });
    expect(stderr).toMatch(/: 100\.0% positive, .*; 1 not in English\n.*rows +not English.*\nLark +2 +1 [ 1]*100\.0%/s);
  });

  test("a workbook's dates and JSON's nested fields serve too", () => {
    run('classify flights.csv --out flights.xlsx');
    expect(run('classify flights.xlsx --time-column date').stderr).toMatch(/^2024-03-02 +2 /m);
    const input = '{"text":"good","user":{"id":12345678901234567891},"at":1709548200}\n';
    const { stderr } = run('classify --group-by user.id --time-column at', { input });
    expect(stderr).toMatch(/^12345678901234567891 +1 .*^2024-03-04/ms);
  });

  test('an ambiguous day and month gets a message, even when quiet, and the rows are written', () => {
    write('dates.csv', 'date,text\n03/04/2024,good\n03/05/2024,bad\n');
    const { stderr, status } = run('classify dates.csv --time-column date --quiet --out dated.csv');
    expect(stderr).toMatch(/"03\/04\/2024" on line 2 may be 2024-04-03 or 2024-03-04; give --date-order dmy .* or mdy/);
    expect([status, rowsOf(read('dated.csv')).length]).toEqual([1, 2]);
    expect(run('classify dates.csv --time-column date --date-order mdy').stderr).toMatch(/^2024-03-05 +1 /m);
  });

  test.each([
    ['classify flights.csv --group-by carrier', 1, /no column "carrier".*--group-by.*"airline", "date", "text"/],
    ['classify flights.csv --time-column airline', 1, /no row has a date or a time; "Kite" on line 2/],
    ['classify flights.csv --date-order dmy', 2, /needs --time-column/],
    ['classify --text hi --group-by a', 2, /need a file/],
    ['classify flights.csv --sentences --target wifi', 2, /cannot be used with/],
    ['classify flights.csv --target=-', 2, /must be a word/],
  ])('%s is refused', (command, status, message) => {
    expect(run(command)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });
});

describe('reports', () => {
  const textOf = (page: string) => page.replace(/<style>.*<\/style>|<[^>]*>/gs, '');

  test('that of opinions has the things, their examples, the groups and the chart', () => {
    run(`${OPINIONS} flights.csv --group-by airline --time-column date --report things.html`);
    const page = read('things.html');
    expect(textOf(page)).toMatch(
      /praisedblamedseats2.*Most praised.*Most blamed\s*seats2 messages.*The seats were awful/s,
    );
    expect(textOf(page)).toMatch(/airline: Lark.*food1 message.*Nothing is blamed/s);
    expect(page).toContain('<title>2024-03-02: 2 opinions, 50.0% positive, 50.0% negative</title>');
  });

  test.each([OPINIONS, 'classify --target seat', 'classify --sentences'])("%s keeps users' text as text", (command) => {
    const name = '<img src=x>\u001b[2J';
    write('hostile.csv', `${name},date,text\n${name},2024-03-01,I hate the seat <b>\nb,<i>,The food is great\n`);
    const flags = '--group-by 1 --time-column date --report hostile.html --out hostile-rows.csv';
    const { stderr, status } = run(`${command} hostile.csv ${flags}`);
    expect(status).toBe(0);
    expect(stderr + read('hostile.html')).not.toContain('\u001b');
    expect(read('hostile.html')).not.toMatch(/<img|<i>|seat(<\/mark>)? <b>|NaN/);
    expect(read('hostile.html')).toContain('&#60;img src=x&#62;');
  });

  test('a file with no opinion gets a page that says so', () => {
    run(`${OPINIONS} --report none.html`, { input: 'Boarding at gate 4\n' });
    expect(read('none.html')).toContain('There is no opinion to count.');
  });

  test('that of classify lists a negation only with its word', () => {
    const input = "This is not good\nI can't wait\nNo, it is not\nthere is no hope\nI can't\nlovely\n".repeat(3);
    run('classify --report words.html', { input });
    const words = [...read('words.html').matchAll(/dir="auto">([^<]*)<\/th>/g)].map(([, word]) => word);
    expect(words).toEqual(expect.arrayContaining(['not good', 'lovely']));
    expect(words.filter((word) => /^(not?|can&#39;t|is)$/.test(word))).toEqual([]);
  });
});

describe('evaluate', () => {
  const HEADER = 'polarity\tfrom\tto\ttarget\ttext\n';
  write('targets.tsv', `${HEADER}positive\t4\t8\tcrew\t${MIXED}\nnegative\t29\t33\twifi\t${MIXED}\n`);

  test('a file with from, to and target is scored by its targets', () => {
    const { stdout, stderr } = run('evaluate targets.tsv --json --report targets.html');
    expect(stderr).toContain('targets from "from" to "to"');
    expect(JSON.parse(stdout).accuracy).toBe(1);
    const whole = run('evaluate targets.tsv --json --no-targets --label-column polarity');
    expect(JSON.parse(whole.stdout).accuracy).toBeLessThan(1);
  });

  test('offsets that do not mark the target are refused', () => {
    write('shifted.tsv', `${HEADER}positive\t4\t7\tcrew\t${MIXED}\n`);
    expect(run('evaluate shifted.tsv').stderr).toContain(
      'shifted.tsv:2: from "4" and to "7" mark "cre", not the target "crew"',
    );
  });
});
