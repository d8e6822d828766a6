import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { describe, expect, test, vi } from 'vitest';
import { load } from '../../src/index.js';
import { CLI, scratch } from './command.js';

const { folder, path, write, read, run, start } = scratch();
const CLASSIFY = 'classify --model sentiklue';
const model = await load('sentiklue');
const isLinux = process.platform === 'linux';
const drafts = () => fs.readdirSync(folder).filter((name) => name.endsWith('.tmp'));

write('small.csv', 'id,text\n1,I love it\n2,\n3,I hate it\n');
write('bad.csv', 'id,text\n1,good\n2,too,many\n3,bad\n');
write(
  'large.csv',
  `id,text\n${Array.from({ length: 20_000 }, (_, id) => `${id},"${id % 3 ? 'good' : 'bad'}\nday, ${id}"\n`).join('')}`,
);

describe('results', () => {
  test.each(['-Very bad', '-h'])('%s is a message after --text', (text) => {
    expect(run(['classify', '--text', text]).stdout.split('\t').at(-1)).toBe(`${text}\n`);
  });

  test("every row of the sample gets the model's result", () => {
    const { stdout, stderr, status } = run(CLASSIFY, { input: fs.readFileSync('examples/messages.csv') });
    const rows = parse<Record<string, string>>(stdout, { columns: true });
    expect([status, rows.length]).toEqual([0, 12]);
    expect(Object.keys(rows[0]).join()).toBe('id,channel,text,sentiment,score,p_positive,p_neutral,p_negative,english');
    for (const row of rows) {
      const { label, score, probabilities } = model.classify(row.text);
      expect(row).toMatchObject({ sentiment: label, p_neutral: probabilities.neutral.toFixed(4) });
      expect(Number(row.score)).toBeCloseTo(score, 3);
    }
    expect(stderr).toMatch(/^stdin: CSV, text in "text"\n12 rows: [\d.]+% positive, [\d.]+% neutral, [\d.]+% negative/);
  });

  test('two workers write what one does', () => {
    const one = run(`${CLASSIFY} large.csv`);
    expect(one.stderr).toMatch(/^20,000 rows/m);
    expect(run(`${CLASSIFY} large.csv --workers 2`).stdout === one.stdout).toBe(true);
  });

  test('files of several forms, gzipped or not, become one', () => {
    write('empty.csv', '');
    write('more.jsonl.gz', gzipSync('{"Text":"great","id":1234567890123456789}\n'));
    expect(run(`${CLASSIFY} empty.csv small.csv more.jsonl.gz --out all.csv.gz`).status).toBe(0);
    const rows = parse(gunzipSync(fs.readFileSync(path('all.csv.gz')))).map((row) => row.slice(0, 3).join());
    expect(rows).toEqual([
      'id,text,sentiment',
      '1,I love it,positive',
      '2,,',
      '3,I hate it,negative',
      '1234567890123456789,great,positive',
    ]);
  });

  test('a JSON array stays one', () => {
    const { stdout } = run(CLASSIFY, { input: '[{"text":"I love it"},{"text":null}]' });
    expect(JSON.parse(stdout)).toMatchObject([{ sentiment: 'positive' }, { sentiment: null }]);
  });

  test('a phrase is classified in its context', () => {
    const { stdout } = run(`${CLASSIFY} --phrases --output-format jsonl`, {
      input: 'start\tend\ttext\n3\t4\tI love the awful mess\n',
    });
    expect(JSON.parse(stdout).score).toBeCloseTo(model.classifyPhrase('I love the awful mess', 11, 21).score, 3);
  });

  test('--lexicon is laid over the model, in workers too', () => {
    write('words.txt', 'zorbly\t-2\n');
    expect(run(`${CLASSIFY} --text zorbly --lexicon words.txt --workers 2`).stdout).toMatch(/^negative\t.*\tzorbly\n$/);
  });

  test('the report holds the texts as text', () => {
    run(`${CLASSIFY} --report page.html`, { input: 'I love it <script>alert(1)</script>\nI hate it\n' });
    expect(read('page.html')).toMatch(/50\.0%.*>love<.*<mark class="negative"[^>]*>hate</s);
    expect(read('page.html')).not.toContain('<script');
  });
});

describe('faults', () => {
  write('cut.csv.gz', gzipSync(read('small.csv')).subarray(0, 30));

  test.each([
    ['classify missing.csv', 1, 'missing.csv: no such file'],
    ['classify bad.csv', 1, 'bad.csv:3: '],
    ['classify bad.csv --workers 2', 1, 'bad.csv:3: '],
    ['classify cut.csv.gz', 1, 'cut.csv.gz: the gzip data is damaged or cut short'],
    ['classify small.csv --column words', 1, '"id", "text"'],
    ['classify small.csv --out no/such.csv', 1, 'no such folder'],
    ['classify small.csv --model small.csv', 1, 'small.csv: '],
    ['classify small.csv --out ./small.csv', 2, 'also an input'],
    ['classify small.csv --workers 0', 2, '--workers'],
    ['classify small.csv --text a', 2, 'not both'],
    ['classify small.csv --report large.csv', 2, 'end the name in .html'],
    ['classify small.csv --out a.xls', 2, '.xlsx'],
    [`${CLASSIFY} small.csv --model default`, 2, '--model is given twice'],
    ['classify --colum text', 2, '--column'],
  ])('%s', (given, code, message) => {
    const { status, stderr } = run(`${given} --quiet`);
    expect([status, stderr]).toEqual([code, expect.stringMatching(/^sentiwasm: .*\n$/)]);
    expect(stderr).toContain(message);
  });

  test('--skip-bad reports each and goes on', () => {
    const { status, stdout, stderr } = run('classify bad.csv --skip-bad');
    expect([status, parse(stdout).map(([id]) => id)]).toEqual([0, ['id', '1', '3']]);
    expect(stderr).toMatch(/bad\.csv:3: .*1 bad record skipped/s);
  });

  test('a text past the limit keeps its row, and the others their results', () => {
    const { status, stdout, stderr } = run('classify --input-format csv', {
      input: `text\n${'a '.repeat(2 ** 19)}a\nI love it\n`,
    });
    expect([status, parse(stdout).map((row) => row[1])]).toEqual([1, ['sentiment', '', 'positive']]);
    expect(stderr).toMatch(/stdin:2: .*1 MiB/);
  });
});

describe('output', () => {
  test('a failed run leaves the old file and no draft', () => {
    write('kept.csv', 'old');
    expect(run('classify bad.csv --out kept.csv').status).toBe(1);
    expect([read('kept.csv'), drafts()]).toEqual(['old', []]);
  });

  test.runIf(isLinux).each(['SIGINT', 'SIGTERM'] as const)('so does %s', async (signal) => {
    write('kept.csv', 'old');
    const child = start('classify --out kept.csv');
    child.stdin.write('I love it\n');
    await vi.waitFor(() => expect(drafts()).toHaveLength(1), { timeout: 60_000 });
    child.kill(signal);
    expect([await once(child, 'exit'), read('kept.csv'), drafts()]).toEqual([[null, signal], 'old', []]);
  });

  test.runIf(isLinux)('a replaced file keeps its permissions, and a link stays a link', () => {
    fs.writeFileSync(path('private.csv'), 'old', { mode: 0o600 });
    fs.symlinkSync('private.csv', path('link.csv'));
    run('classify small.csv --out link.csv');
    expect([fs.statSync(path('private.csv')).mode & 0o777, read('private.csv').slice(0, 7)]).toEqual([
      0o600,
      'id,text',
    ]);
  });

  test('a reader that leaves early ends it quietly', async () => {
    const child = start('classify large.csv --quiet');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([child.stderr.toArray(), once(child, 'exit')])).toEqual([[], [0, null]]);
  });

  test('but not before the report is written, which names the model and what was left out', async () => {
    write('mine.swm', model.toBytes());
    write('slang.txt', 'zorbly\t-2\n');
    const child = start(
      'classify large.csv bad.csv --skip-bad --model mine.swm --lexicon slang.txt --report late.html',
    );
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'exit')).toEqual([0, null]);
    expect(read('late.html')).toContain(
      '20,002 rows, read by the model mine.swm with the word list slang.txt; 1 bad record skipped',
    );
  });

  test("Excel's CSV goes back to Excel, and --quiet still tells of its title", () => {
    write('excel.csv', Buffer.from('Title\ntext;price\n@caf\xe9;1,5\n', 'latin1'));
    const { stderr } = run('classify excel.csv --encoding windows-1252 --out back.csv --quiet');
    expect(stderr).toBe('excel.csv: passed over 1 line above the header\n');
    expect(read('back.csv')).toMatch(/^\ufefftext;price;.*\n'@café;1,5;\w+;-?0,\d{4};/);
  });

  test('a workbook, and plain lines, give the same results again', () => {
    const first = run('classify --out once.txt', { input: '@ann I love it\n\n- awful\n' });
    expect(first.stderr).toContain('2 cells guarded');
    run('classify once.txt --out once.xlsx');
    const rows = parse<Record<string, string>>(run('classify once.xlsx --raw-cells').stdout, { columns: true });
    const scores = read('once.txt').match(/(?<=^\w+\t)\S+/gm);
    expect(rows.map((row) => [row.text, row.predicted_score])).toEqual([
      ['@ann I love it', scores?.[0]],
      ['- awful', scores?.[1]],
    ]);
  });

  test.runIf(isLinux)('a full disk is an error', () => {
    const { status, stderr } = run('classify small.csv --quiet', {
      stdio: ['ignore', fs.openSync('/dev/full', 'w'), 'pipe'],
    });
    expect([status, stderr]).toEqual([1, 'sentiwasm: cannot write standard output: no space left on the disk\n']);
  });

  test.runIf(isLinux).each(['classify', 'explain'])(
    '%s sends no control character of a text to a terminal',
    (command) => {
      write('control.csv', 'text,\u001b]0;x\u0007\nI love it \u001b[2J\u009b,b\n');
      const line = `"${process.execPath}" "${CLI}" ${command} --model sentiklue control.csv`;
      const env = { ...process.env, TERM: 'xterm', NO_COLOR: '', FORCE_COLOR: '' };
      const { stdout } = spawnSync('script', ['-qec', line, '/dev/null'], { cwd: folder, encoding: 'utf8', env });
      expect(stdout).toContain('\\u001b');
      for (const raw of ['\u001b[2J', '\u009b', '\u0007']) expect(stdout).not.toContain(raw);
      expect(stdout.includes('32mlove')).toBe(command === 'explain');
    },
  );
});

describe('explain and tag', () => {
  test("explain adds the tokens' weights", () => {
    const { tokens } = JSON.parse(
      run('explain --model sentiklue --output-format jsonl', { input: 'I love it' }).stdout,
    );
    expect(tokens).toEqual(
      model.explain('I love it').tokens.map((token) => ({ ...token, weight: expect.closeTo(token.weight, 3) })),
    );
  });

  test('tag writes word/TAG, a message a line', () => {
    expect(run('tag --workers 2 --decoder viterbi', { input: 'I love it\n\nlol\n' }).stdout).toBe(
      'I/O love/V it/O\n\nlol/!\n',
    );
  });
});

test.each(['classify', 'explain', 'tag', 'train', 'evaluate', 'tune', 'ablate'])(
  '%s --help has an example',
  async (name) => {
    let help = '';
    const { command } = await import(`../../src/cli/commands/${name}.ts`);
    command()
      .configureOutput({
        writeOut: (text) => {
          help += text;
        },
      })
      .outputHelp();
    expect(help).toContain(`\n  sentiwasm ${name} `);
  },
);
