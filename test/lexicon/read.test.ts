import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readLexica, readLexicon } from '../../src/lexicon/read.js';

const folder = mkdtempSync(join(tmpdir(), 'lexica-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text, encoding = 'utf8') {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, encoding);
  return path;
}

const scoresOf = async (source) => Object.fromEntries((await readLexicon(source)).scores);

test('plain lists take tabs, commas or spaces, a header, comments and hashtags', async () => {
  const path = file(
    'mine.csv',
    '\ufeffword,score\n# a note\nLaggy,-1\nchef kiss 2\n#win\t.5\textra\n:D, 1e0\nlaggy -2\n',
  );
  expect(await scoresOf(path)).toEqual({ laggy: -1.5, 'chef kiss': 2, '#win': 0.5, ':D': 1 });
});

test("a spreadsheet's quotes are no part of a word", async () => {
  const path = file('quoted.csv', '"word","score"\n"laggy",-1\n"meh, ok",0\n"_" 1\ncatch 22,-1\n');
  expect(await scoresOf(path)).toEqual({ laggy: -1, 'meh, ok': 0, '"_"': 1, 'catch 22': -1 });
});

test('SentiStrength has wildcards, and emoticons in Windows-1252 that keep their case', async () => {
  const words = await readLexicon(file('EmotionLookupTable.txt', 'glitch* \t-2\tnote\r\nzesty\t3\t\r\n'));
  expect([words.name, [...words.prefixes], [...words.scores]]).toEqual([
    'sentistrength',
    [['glitch', -2]],
    [['zesty', 3]],
  ]);
  expect(await scoresOf(file('EmoticonLookupTable.txt', '=\xde\t1\r\nXC\t-1\r\n:\x92(\t-1', 'latin1'))).toEqual({
    '=Þ': 1,
    XC: -1,
    ':’(': -1,
  });
});

test('an asterisk in an NRC list is part of the word', async () => {
  const lexicon = await readLexicon(file('tweets/unigrams-pmilexicon.txt', 'yawns*\t-1.25\t3\t9\n#yay\t2\t9\t1\n'));
  expect([lexicon.name, Object.fromEntries(lexicon.scores)]).toEqual(['tweets', { 'yawns*': -1.25, '#yay': 2 }]);
});

test('SentiWords and MPQA keep the scores of parts of speech', async () => {
  const words = await readLexicon(file('SentiWords_9.txt', '# lemma#PoS\tscore\n#\nzap#n\t0.5\nzap#v\t-0.25\n'));
  expect([words.scores.get('zap'), words.senses.get('zap#v')]).toEqual([0.125, -0.25]);
  const row = (word, rest) => `type=weaksubj len=1 word1=${word} pos1=adj stemmed1=n ${rest}\n`;
  const clues = row('zany', 'm priorpolarity=positive') + row('blah', 'polarity=negative priorpolarity=weakneg');
  expect(await scoresOf(file('clues.tff', clues + row('so', 'priorpolarity=both')))).toEqual({
    zany: 1,
    blah: -1,
    so: 0,
  });
});

test("Bing Liu's two files are one lexicon, however they are named", async () => {
  const positive = file('opinion/positive-words.txt', ';;\n; note\n\nzingy\n');
  const negative = file('opinion/negative-words.txt', ';\nbl\xe9h\n', 'latin1');
  const lexica = await readLexica([positive, negative, `bingliu:${dirname(positive)}`]);
  expect(lexica.map(({ scores }) => Object.fromEntries(scores))).toEqual([{ zingy: 1, bléh: -1 }]);
});

test('a word may end in a number where commas part the columns', async () => {
  expect(await scoresOf(file('numbers.csv', 'cloud 9,2\nlaggy,-1\n'))).toEqual({ 'cloud 9': 2, laggy: -1 });
});

test('two lexica never share a name', async () => {
  const lexica = await readLexica([file('a/words.txt', 'x 1'), file('b/words.txt', 'y 1')]);
  expect(lexica.map(({ name }) => name)).toEqual(['words', 'words-2']);
});

test.each([
  ['bad.txt', 'good\t1\n\nbad\tvery\n', 'bad.txt, line 3: expected a word and its score, not "bad\\tvery"'],
  ['columns.csv', 'laggy,-2,15\n', 'columns.csv, line 1: expected a word and its score'],
  ['comma.txt', 'laggy -1,5\n', 'comma.txt, line 1: expected a word and its score'],
  ['halves.txt', 'bad -1\ngood 1,5\n', 'halves.txt, line 2: the comma in "good 1,5" may be a decimal comma'],
  ['bare.txt', '12\n', 'bare.txt, line 1: expected a word and its score'],
  ['huge.txt', 'good\t1e999\n', 'huge.txt, line 1: expected a score within'],
  ['bad.tff', 'word1=x priorpolarity=odd\n', 'bad.tff, line 1: expected the fields word1 and priorpolarity'],
  ['empty.txt', '# nothing\n', 'empty.txt: the lexicon has no entries'],
  ['latin.txt', 'na\xefve\t-1\n', 'latin.txt: the lexicon is not utf-8 text'],
])('%s is refused with its place', async (name, text, message) => {
  await expect(readLexicon(file(name, text, 'latin1'))).rejects.toThrow(message);
});

test('a missing file and an unknown format are named', async () => {
  await expect(readLexicon(join(folder, 'none.txt'))).rejects.toThrow('none.txt: no such file');
  await expect(readLexicon({ path: 'x', format: 'liwc' })).rejects.toThrow('"liwc" is no lexicon format');
});

test("MPQA's fields may have tabs between them", async () => {
  expect(await scoresOf(file('tabs.tff', 'word1=zany\tpos1=adj priorpolarity=positive'))).toEqual({ zany: 1 });
});
