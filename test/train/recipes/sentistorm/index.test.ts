import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { load, loadTagger } from '../../../../src/index.js';
import { train } from '../../../../src/train/index.js';
import { featureGroups, fitFeatures } from '../../../../src/train/recipes/sentistorm/index.js';

const WORDS = { positive: ['zib', 'zab'], neutral: ['mib', 'mab'], negative: ['kib', 'kab'] };
const examples = Object.entries(WORDS).flatMap(([label, [word]]) =>
  ['film', 'phone', 'meal', 'game', 'song'].map((thing) => ({ text: `the ${thing} was ${word}`, label })),
);

const folder = mkdtempSync(join(tmpdir(), 'sentistorm-'));
const lexicon = join(folder, 'mine.txt');
writeFileSync(lexicon, 'zi*\t2\nzab\t2\nmib\t0\nmab\t0\nkib\t-2\nkab\t-2\n');
afterAll(() => rmSync(folder, { recursive: true }));

const labelsFor = (model, place) =>
  Object.values(WORDS).map((words) => model.classify(`the book was ${words[place]}`).label);

test.each(['rbf-svm', 'maxent'])('%s learns terms, and the model survives its file', async (learner) => {
  const model = await train(examples, { recipe: 'sentistorm', learner, cost: 100, gamma: 0.1, without: ['pos'] });
  expect(labelsFor(model, 0)).toEqual(Object.keys(WORDS));
  const texts = examples.map(({ text }) => text);
  expect((await load(model.toBytes())).classifyMany(texts)).toEqual(texts.map((text) => model.classify(text)));
});

test('a lexicon given by path carries over to words that training never saw', async () => {
  const options = { recipe: 'sentistorm', lexica: [lexicon], shippedLexica: false, without: ['tfidf', 'pos'] };
  const model = await train(examples, options);
  expect(labelsFor(model, 1)).toEqual(Object.keys(WORDS));
  expect(model.info.provenance.sources).toContainEqual({ name: 'lexicon: mine' });
  expect(model.info.provenance.settings).toMatchObject({ cost: 512, gamma: 2 ** -11, tf: 'log', without: 'tfidf,pos' });
  const again = await train(examples, { ...options, tagger: await loadTagger() });
  expect(Buffer.compare(again.toBytes(), model.toBytes())).toBe(0);
});

test("a user's lexica join the shipped ones, and each is a group of seven features", async () => {
  const groups = await featureGroups({ lexica: [lexicon] });
  expect(groups).toEqual(expect.arrayContaining(['tfidf', 'pos', 'vader', 'mine']));
  const { rows } = await fitFeatures(examples, { lexica: [lexicon], without: ['vader'] });
  expect(rows.denseCount).toBe(7 * (groups.length - 3) + 8);
});

test('unseen examples add nothing to the vocabulary', async () => {
  const { extract } = await fitFeatures(examples, { shippedLexica: false });
  expect(extract([{ text: 'unheard words', label: 'neutral' }]).indices).toHaveLength(0);
});

test.each([
  [{ without: ['liwc'] }, '"without" names "liwc", which is none of: tfidf, pos, '],
  [{ without: ['tfidf', 'pos'], shippedLexica: false }, 'leaves no feature'],
  [{ tf: 'cubic' }, 'one of raw, boolean, log'],
  [{ lexica: [join(folder, 'none.txt')] }, 'none.txt: no such file'],
  [{ tagger: 'sentistorm' }, 'not a part-of-speech tagger'],
])('%o is refused', async (options, message) => {
  await expect(train(examples, { recipe: 'sentistorm', ...options })).rejects.toThrow(message);
});

test('too many rows for the RBF learner are refused before any is read', async () => {
  await expect(fitFeatures(Array(1_000_000), {})).rejects.toThrow('takes at most');
});
