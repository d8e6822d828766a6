import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../src/base/shipped.js';
import { load, loadTagger, tokenize } from '../../src/index.js';
import { MAX_TEXT_LENGTH } from '../../src/text/limits.js';
import { scan } from '../../src/text/tokens.js';
import { checkResult, checkTokens } from './checks.js';
import { filledWith, messageWithNewWord, UNITS } from './texts.js';

const USUAL = "Loving it :) but the #NewPhone isn't gr8";
const TOO_LONG = filledWith('a', MAX_TEXT_LENGTH + 1);
/** Each makes one token of the whole message, or a few: the most that one sum or buffer must hold. */
const LONGEST = ['a', '東', '1,', '\u0301'].map((unit) => filledWith(unit));
const MOST_TOKENS = filledWith('!?');
const REPEATS = UNITS.map((unit) => filledWith(unit, 1000));
/** More than any cache holds: the largest has 65,536 words. */
const NEW_WORDS = Array.from({ length: 80 }, (_, text) =>
  Array.from({ length: 1000 }, (_, word) => messageWithNewWord(1000 * text + word)).join(' '),
);

test('tokens slice the longest messages, and one more character is refused', () => {
  for (const text of [...LONGEST, ...REPEATS]) checkTokens(text, tokenize(text));
  expect(scan(MOST_TOKENS).count).toBe(MAX_TEXT_LENGTH);
  expect(() => tokenize(TOO_LONG)).toThrow(RangeError);
});

describe.each(MODELS)('%s', async (name) => {
  const model = await load(name);
  const usual = model.explain(USUAL);

  test('the longest messages and any repeats get sound results, and leave no trace', () => {
    for (const text of [...LONGEST, ...REPEATS]) checkResult(model.classify(text));
    for (const text of [LONGEST[0], ...REPEATS]) checkResult(model.classifyPhrase(text, 500, 509));
    expect(() => model.classifyMany([USUAL, TOO_LONG])).toThrow(RangeError);
    expect(() => model.classifyPhrase(TOO_LONG, 0, 1)).toThrow(RangeError);
    expect(model.explain(USUAL)).toEqual(usual);
  });

  test('a word list may lengthen the longest message', () => {
    const text = `${filledWith(' ', MAX_TEXT_LENGTH - 1)}z`;
    const mine = model.withLexicon({ z: 2 });
    expect(mine.classify(text)).toEqual(model.classify('wonderful'));
    expect(mine.classifyPhrase(text, text.length - 1, text.length).label).toBe('positive');
    expect(mine.explain(text).tokens).toHaveLength(1);
  });

  // The encoder would take most of a minute over these; its one cache has a test of its own.
  test.skipIf(name === 'accurate')('results stay the same when new words turn the caches over', () => {
    const [first] = model.classifyMany(NEW_WORDS);
    expect(model.classify(NEW_WORDS[0])).toEqual(first);
    expect(model.explain(USUAL)).toEqual(usual);
  });
});

test.each(['greedy', 'viterbi'] as const)('%s tagging bears all these too', async (decoder) => {
  const tagger = await loadTagger('tagger', { decoder });
  const usual = tagger.tag(USUAL);
  for (const text of [...LONGEST, ...REPEATS, ...NEW_WORDS]) checkTokens(text, tagger.tag(text));
  expect(() => tagger.tag(TOO_LONG)).toThrow(RangeError);
  expect(tagger.tag(USUAL)).toEqual(usual);
});

test('the message with the most tokens gets a sound result', async () => {
  checkResult((await load()).classify(MOST_TOKENS));
});

test('explaining the longest message of few tokens fits a small heap', () => {
  const script = `
    const model = await (await import('./dist/node/index.js')).load();
    console.log(model.explain(('東'.repeat(21_000) + ' ').repeat(49)).tokens.length);`;
  const flags = ['--max-old-space-size=48', '--input-type=module'];
  expect(spawnSync(process.execPath, flags, { input: script, encoding: 'utf8' }).stdout).toBe('49\n');
});
