import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { toResult } from '../../../src/model/result.js';
import { Stages } from '../../../src/recipes/sentistorm/stages.js';

const model = await load('sentistorm');
const stages = new Stages(model.predictor);

const STEPS = ['tokenize', 'preprocess', 'tag', 'features'];
const chain = (through, text, steps = STEPS) =>
  steps.reduce((input, step) => JSON.parse(JSON.stringify(through[step](input))), text);
const resultOf = (through, text) => toResult(through.classify(chain(through, text)));

const PIECES = [
  ...'omg u LOVE hated goin sooo baaad not the movie w/ L.O.V.E #winning @ann http://t.co/a a@b.co 555-123-4567'.split(
    ' ',
  ),
  ...":))) D: xD 😍 👍🏾 ! . &amp; \\u2019s 90s café \ud83d Michael's".split(' '),
];

test('the chain, through JSON, gives the result of classify for texts of any length', async () => {
  const piece = fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 5 }, fc.string({ unit: 'binary' }));
  const texts = fc.array(fc.tuple(piece, fc.constantFrom(' ', ' ', '')), { maxLength: 150, size: 'max' });
  await fc.assert(
    fc.property(texts, (pieces) => {
      const text = pieces.flat().join('');
      expect(resultOf(stages, text)).toEqual(model.classify(text));
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(resultOf(stages, ' ')).toEqual(model.classify(' '));
});

test('each stage shows its work', () => {
  const tagged = chain(stages, 'u watched movies :)))', STEPS.slice(0, 3));
  expect(tagged).toMatchObject([{ size: 4, words: ['you', 'watched', 'movies', ':)'], tags: ['O', 'V', 'N', 'E'] }]);
  expect(stages.features(tagged)[0].indices.map((index) => stages.term(index))).toEqual(['watch#v', 'movie#n']);
});

test("a user's word list applies", () => {
  const mine = model.withLexicon({ zorgy: -2 });
  expect(resultOf(new Stages(mine.predictor), 'so zorgy')).toEqual(mine.classify('so zorgy'));
  expect(mine.classify('so zorgy').label).toBe('negative');
});

test('malformed segments are refused', () => {
  const [tagged] = chain(stages, 'good movie', STEPS.slice(0, 3));
  const [row] = stages.features([tagged]);
  expect(() => stages.tag([{ ...tagged, words: Array(1000).fill('a') }])).toThrow('at most 768 words');
  expect(() => stages.preprocess([{ ...tagged, kinds: ['word'] }])).toThrow('a kind for each word');
  expect(() => stages.features([{ ...tagged, tags: ['JJ', 'NN'] }])).toThrow('a tag for each word');
  expect(() => stages.classify([{ ...row, indices: [0, 1e9] }])).toThrow("this model's terms");
  expect(() => stages.classify([{ ...row, indices: [0, 0] }])).toThrow('one weight for each term');
  expect(() => stages.classify([{ ...row, dense: [] }])).toThrow('dense features');
});
