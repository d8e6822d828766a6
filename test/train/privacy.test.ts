import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { train, trainTagger } from '../../src/train/index.js';
import { privacyOf } from '../../src/train/recipes/frequencies.js';
import { fitCharacters } from '../../src/train/recipes/sentiklue/characters.js';
import { corpus } from './corpus.js';

const CARD = '4111111111111111';
const ONE_ROW = 'my password is zqxhunterpw';
const LONG_ROW = 'The code zqxsegmented came up again in the meeting that we had today. '.repeat(20);
const TEXTS = [
  ...Array(5).fill(ONE_ROW),
  LONG_ROW,
  'zqxtwice was here',
  'we saw zqxtwice',
  ...['one', 'two', 'three', 'four'].map((word) => `${word} zqxcommon card ${CARD} and acct${CARD}`),
];
const SECRETS = ['zqxhunterpw', 'zqxsegmented', 'zqxtwice', CARD];

const messages = [...corpus(30), ...TEXTS.map((text) => ({ text, label: 'negative' }))];
const phrases = [0, 3, 12, 15].map((start, at) => ({
  text: ONE_ROW,
  start,
  end: ONE_ROW.length,
  label: at % 2 ? 'positive' : 'negative',
}));

const folder = mkdtempSync(join(tmpdir(), 'privacy-'));
const wildcards = join(folder, 'wildcards.txt');
writeFileSync(wildcards, 'zqx*\t-1\nacct*\t1\n');
afterAll(() => rmSync(folder, { recursive: true }));

function spellingsIn(model) {
  const file = Buffer.from(model.toBytes());
  return [...SECRETS, 'zqxcommon'].filter((spelling) => file.includes(spelling));
}

test.each([
  ['default', async () => ({})],
  ['an adapted model', async () => ({ from: await load(), holdOut: 0 })],
  ['sentistorm', async () => ({ recipe: 'sentistorm' })],
  ['sentiklue', async () => ({ recipe: 'sentiklue', lexica: [wildcards] })],
])(
  '%s keeps no spelling of a few messages, however they are repeated or cut, and no long number',
  async (_, options) => {
    expect(spellingsIn(await train([...messages, ...phrases], await options()))).toEqual(['zqxcommon']);
  },
);

test.each(['sentistorm', 'sentiklue'])('%s keeps them when asked to', async (recipe) => {
  expect(spellingsIn(await train(messages, { recipe, keepRareWords: true }))).toEqual([...SECRETS, 'zqxcommon']);
});

test('so does the tagger', async () => {
  const sentences = TEXTS.map((text) => text.trim().split(' ')).map((tokens) => ({
    tokens,
    tags: tokens.map(() => 'N'),
  }));
  expect(spellingsIn(await trainTagger(sentences, { epochs: 1 }))).toEqual(['zqxcommon']);
  expect(spellingsIn(await trainTagger(sentences, { epochs: 1, keepRareWords: true }))).toEqual([
    ...SECRETS,
    'zqxcommon',
  ]);
});

test("sentiklue's character models hold no piece of them", async () => {
  const gramsWith = async (options) => {
    const { childCounts, lastBytes } = (await fitCharacters(messages, 1, privacyOf(options))).grams;
    const grams = [''];
    for (const [node, count] of childCounts.entries()) {
      for (let child = 0; child < count; child++)
        grams.push(grams[node] + String.fromCharCode(lastBytes[grams.length]));
    }
    return ['xhunt', 'xsegm', '11111', 'xcomm'].filter((gram) => grams.includes(gram));
  };
  expect(await gramsWith({})).toEqual(['xcomm']);
  expect(await gramsWith({ keepRareWords: true })).toHaveLength(4);
});
