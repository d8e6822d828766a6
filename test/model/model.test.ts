import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../src/base/shipped.js';
import { load, tokenize } from '../../src/index.js';

const AWKWARD = [
  '\ud800',
  '\0',
  'שלום',
  'e\u0301\u0301\u0301',
  '__proto__',
  'constructor',
  '&amp;',
  '\\u2019',
  '😀',
  '👍🏾',
  ' ',
  ' ',
  '#',
  '@',
  '.',
  "'",
  'not ',
  'good ',
  'awful ',
];
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 150, size: 'max' }),
);
const PRAISE = 'The staff were lovely and the food was wonderful. ';
const BLAME = 'The room was filthy and the service was terrible. ';
const FILLER = 'We took the train on Monday and walked to the hotel. ';
const PLAIN = `${FILLER}The museum opens at ten. Tickets are sold at the north gate. A map is on the second floor. `;

function sentences(count) {
  const subjects = ['The film', 'My new phone', 'Dinner', 'The 9:15 train', 'This album'];
  const verdicts = ['was wonderful', 'is awful', 'is not good', 'starts at noon', 'was great :)', 'made me so sad'];
  const asides = ['', ' today', ' but the staff were rude', ' and I love it', ' #fail', ' lol'];
  const part = (list) => fc.constantFrom(...list);
  const sentence = fc.tuple(part(subjects), part(verdicts), part(asides)).map(([a, b, c]) => `${a} ${b}${c}`);
  return fc.sample(sentence, { seed: 1, numRuns: count });
}

describe.each(['default', 'sentistorm', 'sentiklue'])('%s', async (name) => {
  const model = await load(name);

  test('it labels plain cases', () => {
    const labels = model.classifyMany([PRAISE, FILLER, BLAME]).map((result) => result.label);
    expect(labels).toEqual(['positive', 'neutral', 'negative']);
    expect(model.info).toMatchObject({ recipe: name, labels: ['positive', 'neutral', 'negative'] });
  });

  test('blank text is neutral, and what is no text is refused without harm', () => {
    const before = model.classify(PRAISE);
    expect(model.classify(' \n')).toEqual({
      label: 'neutral',
      score: 0,
      probabilities: { positive: 0, neutral: 1, negative: 0 },
      english: true,
    });
    expect(() => model.classify(7)).toThrow(TypeError);
    expect(() => model.classifyMany('text')).toThrow(TypeError);
    expect(() => model.classifyMany([PRAISE, null])).toThrow('the text at index 1 must be a string, not null');
    expect(() => model.explain('a'.repeat(2 ** 20 + 1))).toThrow(RangeError);
    expect(() => model.classifyPhrase('short', 2, 9)).toThrow(RangeError);
    expect(() => model.classifyPhrase('short')).toThrow(TypeError);
    expect(model.classify(PRAISE)).toEqual(before);
  });

  test('any string gives probabilities that sum to 1, and offsets that slice it', async () => {
    const property = fc.property(anyText, fc.nat(), (text, cut) => {
      const { tokens, ...result } = model.explain(text);
      expect(result).toEqual(model.classify(text));
      for (const { label, score, probabilities } of [
        result,
        model.classifyPhrase(text, cut % (text.length + 1), text.length),
      ]) {
        expect(probabilities.positive + probabilities.neutral + probabilities.negative).toBeCloseTo(1, 9);
        expect(probabilities[label]).toBe(Math.max(...Object.values(probabilities)));
        expect(score).toBe(probabilities.positive - probabilities.negative);
      }
      expect(
        tokens.every((token) => token.text === text.slice(token.start, token.end) && Number.isFinite(token.weight)),
      ).toBe(true);
      expect(tokens.map(({ start }) => start)).toEqual(tokenize(text).map(({ start }) => start));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('batch, single and reloaded model agree to the last bit', async () => {
    const texts = [
      ...(await sentences(60)),
      '',
      PRAISE.repeat(30),
      ...(await fc.sample(anyText, { seed: 2, numRuns: 100 })),
    ];
    const reloaded = await load(model.toBytes());
    const single = texts.map((text) => model.classify(text));
    expect(model.classifyMany(texts)).toEqual(single);
    expect(reloaded.classifyMany(texts.toReversed()).toReversed()).toEqual(single);
  });

  test('deleting the heaviest token moves atanh of the score by its weight', async () => {
    for (const text of await sentences(100)) {
      const { score, tokens } = model.explain(text);
      const heaviest = tokens.reduce((best, token) => (Math.abs(token.weight) > Math.abs(best.weight) ? token : best));
      const without = model.classify(text.slice(0, heaviest.start) + text.slice(heaviest.end));
      expect(Math.atanh(score) - Math.atanh(without.score)).toBeCloseTo(heaviest.weight, 5);
    }
  });

  test('weights still tell words apart when the model is sure, and markup changes none', () => {
    const weightsOf = (text) =>
      Object.fromEntries(model.explain(text).tokens.map((token) => [token.text, token.weight]));
    const weights = weightsOf('Thanks a lot, the staff were superb and I love the place!');
    expect(Math.max(weights.Thanks, weights.superb, weights.love)).toBeGreaterThan(0.2);
    expect(weights.love).toBeGreaterThan(weights.the);
    expect(weightsOf('<p>**Thanks** a lot, the staff were _superb_ and I <b>love</b> the place!</p>')).toEqual(weights);
  });

  test('in a long text too, the heaviest token is an opinion, and deleting it moves the score that way', () => {
    const text = `${FILLER.repeat(8)}We had a terrible night there. ${FILLER.repeat(8)}`;
    const { score, tokens } = model.explain(text);
    const heaviest = tokens.reduce((best, token) => (token.weight < best.weight ? token : best));
    expect(heaviest.text).toBe('terrible');
    expect(model.classify(text.slice(0, heaviest.start) + text.slice(heaviest.end)).score).toBeGreaterThan(score);
  });

  test('a long text neither saturates nor is cut off', () => {
    expect(model.classify(PLAIN.repeat(70)).label).toBe('neutral');
    expect(model.classify(FILLER.repeat(30) + BLAME.repeat(30)).label).toBe('negative');
    expect(model.classify(BLAME.repeat(20) + PRAISE.repeat(60)).label).toBe('positive');
    // The end of a text may count for more than its start, so each half is given both places.
    const scoreOf = (start, end) => model.classify(start.repeat(100) + end.repeat(100)).score;
    const scores = [scoreOf(BLAME, PRAISE), scoreOf(PRAISE, BLAME)];
    expect(Math.abs(scores[0] + scores[1]) / 2).toBeLessThan(0.3);
    expect(Math.max(...scores.map(Math.abs))).toBeLessThan(0.6);
  });

  test('a phrase is judged apart from the rest of its message', () => {
    const text = 'I love the screen but the battery is terrible';
    expect(model.classifyPhrase(text, 0, 17).label).toBe('positive');
    expect(model.classifyPhrase(text, 37, 45).label).toBe('negative');
  });

  test('a word list changes the new model alone, and is saved with it', async () => {
    const text = 'This game is so Zorpy';
    const before = model.classify(text);
    const mine = model.withLexicon({ zorpy: -2 }).withLexicon(new Map([['blue moon', 2]]));
    expect(mine.classify(text).label).toBe('negative');
    expect(mine.classify('This game is so blue  moon').label).toBe('positive');
    expect(mine.classifyPhrase(text, 16, 21).label).toBe('negative');
    expect(mine.explain(text).tokens.at(-1)).toMatchObject({
      text: 'Zorpy',
      weight: expect.toSatisfy((weight) => weight < 0),
    });
    expect((await load(mine.toBytes())).classify(text)).toEqual(mine.classify(text));
    expect(model.classify(text)).toEqual(before);
    expect(() => model.withLexicon({ zorpy: 'bad' })).toThrow('the score of "zorpy" is not a finite number');
    expect(() => model.withLexicon({ ' ': 1 })).toThrow(RangeError);
  });
});

test('a word list matches accented capitals, in a hashtag and beside an entity', async () => {
  const model = await load();
  const mine = model.withLexicon({ école: -2, "éléphantesqueéé's": -2 });
  for (const word of ['ÉCOLE', '#ÉCOLE', 'ÉLÉPHANTESQUEÉÉ&#39;S']) {
    expect(mine.classify(`so ${word}`)).toEqual(model.classify('so horrible'));
  }
});

test('a missing model is named, and so are the shipped ones', async () => {
  await expect(load('no/such.swm')).rejects.toThrow('cannot read no/such.swm: no such file');
  await expect(load('sentistrom')).rejects.toThrow(`the shipped models are ${MODELS.join(', ')}`);
  await expect(load('package.json')).rejects.toThrow('package.json: this is not a sentiwasm model file');
  await expect(load('tagger')).rejects.toThrow('not a sentiment model');
  await expect(load(null)).rejects.toThrow(TypeError);
});
