import { describe, expect, test } from 'vitest';
import { DataError, loadTagger, UsageError } from '../../../../src/index.js';
import { evaluateTagger, parseConll, trainTagger } from '../../../../src/train/recipes/tagger/index.js';

function sentence(text) {
  const pairs = text.split(' ').map((pair) => pair.split('|'));
  return { tokens: pairs.map(([token]) => token), tags: pairs.map(([, tag]) => tag) };
}

const ONCE = [
  'I|O watch|V the|D game|N',
  'the|D watch|N is|V nice|A',
  'we|O love|V my|D dog|N',
  'my|D love|N was|V great|A',
  '@secret_name|@ see|V http://example.com/private|U or|& mail|V hidden@example.com|U',
].map(sentence);
const SENTENCES = Array(8).fill(ONCE).flat();

describe('trainTagger', async () => {
  const tagger = await trainTagger(SENTENCES);

  test('learns to tell a word by its context, and tags new words from the dictionary', () => {
    expect(evaluateTagger(tagger, ONCE).accuracy).toBe(1);
    expect(tagger.tagTokens(['they', 'eat', 'a', 'sandwich'])).toEqual(['O', 'V', 'D', 'N']);
  });

  test('the same seed gives the same file, which loads', async () => {
    const bytes = tagger.toBytes();
    expect(Buffer.compare((await trainTagger(SENTENCES)).toBytes(), bytes)).toBe(0);
    const weightsOf = ({ file }) => file.parts.tagger.weights.values;
    expect(weightsOf(await trainTagger(SENTENCES, { seed: 2 }))).not.toEqual(weightsOf(tagger));
    expect(evaluateTagger(await loadTagger(bytes), ONCE).accuracy).toBe(1);
  });

  test('the file names no account, link or address', () => {
    expect(Buffer.from(tagger.toBytes()).toString('latin1')).not.toMatch(/secret_name|example\.com/);
  });

  test('a word is tagged like the others of its cluster', async () => {
    const sentences = Array(20).fill(['zqa|N', 'zqb|N', 'zqc|V', 'zqd|V'].map(sentence)).flat();
    const train = (noun, verb) => {
      const clusters = `00\tzqa\t9\n00\tzqb\t9\n00\t${noun}\t9\r\n11\tzqc\n11\tzqd\n11\t${verb}\n`;
      return trainTagger(sentences, { clusters });
    };
    const tagsOf = (each) => ['zqx', 'zqy'].flatMap((word) => each.tagTokens([word]));
    expect(tagsOf(await train('zqx', 'ZQY'))).toEqual(['N', 'V']);
    expect(tagsOf(await train('zqy', 'zqx'))).toEqual(['V', 'N']);
  });

  test.each([
    [[], {}, DataError, 'there are no tagged tokens'],
    [[{ tokens: ['a'], tags: [] }], {}, DataError, 'the sentence at index 0 has 1 tokens but 0 tags'],
    [[ONCE[0], sentence('cat|NN')], {}, DataError, 'the sentence at index 1: unknown tag "NN"'],
    [[null], {}, TypeError, 'the sentence at index 0 must be'],
    [ONCE, { clusters: 'clusters.tsv' }, DataError, 'the cluster file, line 1'],
    [ONCE, { clusters: '' }, DataError, 'the cluster file has 0 clusters'],
    [ONCE, { epochs: 0 }, UsageError, '"epochs" must be'],
    [ONCE, { epoch: 3 }, UsageError, 'no option "epoch"'],
  ])('refuses bad input %#', async (sentences, options, type, message) => {
    const error = await trainTagger(sentences, options).catch((cause) => cause);
    expect(error).toBeInstanceOf(type);
    expect(error.message).toContain(message);
  });
});

test('evaluateTagger counts by tag', async () => {
  const { tags, ...totals } = evaluateTagger(await loadTagger(), [sentence('I|O love|N cats|N !|,')]);
  expect(totals).toEqual({ accuracy: 0.75, tokens: 4, correct: 3 });
  expect(tags.N).toEqual({ gold: 2, predicted: 1, correct: 1 });
  expect(tags.V).toEqual({ gold: 0, predicted: 1, correct: 0 });
});

describe('parseConll', () => {
  test.each([
    '#go\t#\nteam\tN\n\nok\t!\n',
    '\ufeff#go\t#\r\nteam\tN\r\n\r\nok\t!',
    '\n#go #\nteam  N \n \t\n\nok\t!\t\n\n',
  ])('reads %j', (text) => {
    expect(parseConll(text)).toEqual(['#go|# team|N', 'ok|!'].map(sentence));
  });

  test.each([
    ['a\tD\ncat\n', 'my.conll, line 2: expected a token, a tab and a tag'],
    ['1\tcat\tN\n', 'my.conll, line 1: expected'],
    ['a\tD\n\ncat\tNOUN\n', 'my.conll, line 3: unknown tag "NOUN"'],
  ])('names the line of the fault in %j', (text, message) => {
    expect(() => parseConll(text, 'my.conll')).toThrow(message);
  });
});
