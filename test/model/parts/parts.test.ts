import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../../src/base/shipped.js';
import { load, tokenize } from '../../../src/index.js';

const PIECES = [
  ...[
    'the crew ',
    'wifi ',
    'was ',
    'lovely',
    'awful',
    ' but ',
    ' and ',
    'I love ',
    'Dr. ',
    'laggy',
    'Best Buy',
    'LAGGY ',
  ],
  ...[
    ' ',
    ' ',
    ', ',
    '. ',
    '!',
    '\n',
    '"',
    '...',
    '😀',
    '💀',
    '👍🏾',
    ':)',
    '#',
    '@',
    '\ud800',
    '\0',
    'e\u0301',
    'שלום',
  ],
  ...['&amp;', '&#33;', '\\u2019', '’', '<b>', '</b>', '<br />', '**', '𝗯𝗮𝗱', 'ｆｏｏｄ', 'http://t.co/a '],
];
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30, size: 'max' }),
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 200, size: 'max' }),
);
const LEXICON = { laggy: -1, 'best buy': 0, '💀': -2, 'went brrr': 2 };
const FLIGHT = 'crew was lovely but the wifi was useless';

const placeOf = (text, word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length });
const brief = (parts) => parts.map(({ text, label }) => `${text}: ${label}`);
const placesOf = (parts) => parts.map(({ start, end }) => [start, end]);

function expectSlicesInOrder(text, parts) {
  let reached = 0;
  for (const part of parts) {
    expect(part.start).toBeGreaterThanOrEqual(reached);
    expect(part.end).toBeGreaterThan(part.start);
    expect(part.text).toBe(text.slice(part.start, part.end));
    reached = part.end;
  }
  expect(reached).toBeLessThanOrEqual(text.length);
}

describe.each(MODELS)('%s', async (name) => {
  const plain = await load(name);
  const listed = plain.withLexicon(LEXICON);
  const options = { seed: 1, numRuns: plain.predictor.scorer.readTargets ? 15 : 60 };

  test('sentences slice the text at its tokens, hold them all, and ignore the word list', async () => {
    const property = fc.property(anyText, (text) => {
      const sentences = listed.classifySentences(text);
      expectSlicesInOrder(text, sentences);
      expect(placesOf(sentences)).toEqual(placesOf(plain.classifySentences(text)));
      const tokens = tokenize(text);
      const held = sentences.map(({ start, end }) =>
        tokens.filter((token) => token.start >= start && token.end <= end),
      );
      expect(held.flat()).toEqual(tokens);
      expect(held.map((some) => [some[0].start, some.at(-1).end])).toEqual(placesOf(sentences));
    });
    await fc.assert(property, options);
  });

  test('opinions slice the text at its tokens, are polar, and agree with classifyTarget', async () => {
    const property = fc.property(anyText, fc.constantFrom(plain, listed), (text, model) => {
      const opinions = model.opinions(text);
      expectSlicesInOrder(text, opinions);
      const tokens = tokenize(text);
      for (const opinion of opinions) {
        expect(tokens.map(({ start }) => start)).toContain(opinion.start);
        expect(tokens.map(({ end }) => end)).toContain(opinion.end);
        expect(opinion.label).not.toBe('neutral');
        expect(opinion).toMatchObject(model.classifyTarget(text, opinion.start, opinion.end));
      }
    });
    await fc.assert(property, options);
  });

  test('any slice is a target, whose result does not depend on the others', async () => {
    const slices = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 });
    const property = fc.property(anyText, slices, fc.constantFrom(plain, listed), (text, pairs, model) => {
      const targets = pairs.map((pair) => {
        const [start, end] = pair.map((offset) => offset % (text.length + 1)).sort((a, b) => a - b);
        return { start, end };
      });
      const results = model.classifyTargets(text, targets);
      expect(results).toEqual(targets.map(({ start, end }) => model.classifyTarget(text, start, end)));
      for (const { probabilities: p } of results) expect(p.positive + p.neutral + p.negative).toBeCloseTo(1, 5);
    });
    await fc.assert(property, options);
  });

  test('a sentence has the result of its own words, however long it is', () => {
    const long = `the ${'very long and rather dull '.repeat(30)}film was awful.`;
    const sentences = ['I love it!', 'the app is laggy.', long, 'my build went brrr'];
    for (const model of [plain, listed]) {
      expect(model.classifySentences(sentences.join(' '))).toMatchObject(
        sentences.map((text) => ({ text, ...model.classify(text) })),
      );
    }
  });

  test('tells two targets apart', () => {
    const text = 'I love the screen but the battery is terrible';
    const results = plain.classifyTargets(text, [placeOf(text, 'battery'), placeOf(text, 'screen')]);
    expect(results.map(({ label }) => label)).toEqual(['negative', 'positive']);
    expect(brief(plain.opinions(text))).toEqual(['screen: positive', 'battery: negative']);
  });

  test('another language is told sentence by sentence, and a target is in the language of its text', () => {
    const german = 'Das Bad war sehr sauber, die Lage war toll.';
    const sentences = plain.classifySentences(`${german} The staff were lovely.`);
    expect(sentences.map(({ english }) => english)).toEqual([false, true]);
    expect(plain.classifyTarget(german, 4, 7).english).toBe(false);
  });

  test('the one who judges is not the thing', () => {
    expect(brief(plain.opinions('my husband loved the pasta'))).toEqual(['pasta: positive']);
  });
});

const model = await load();

test.each([
  [FLIGHT, ['crew: positive', 'wifi: negative']],
  ['Great food, terrible service.', ['food: positive', 'service: negative']],
  ['The soup and the wine were wonderful', ['soup: positive', 'wine: positive']],
  [
    'The battery life is excellent. Customer support was rude',
    ['battery life: positive', 'Customer support: negative'],
  ],
  ['Our neighbour hated the soup', ['soup: negative']],
  ['The caf&eacute; is lovely 😀 the queue was awful', ['caf&eacute;: positive', 'queue: negative']],
  ['The doors open at six', []],
  ['I hate it', []],
])('the opinions of %j', (text, expected) => {
  expect(brief(model.opinions(text))).toEqual(expected);
});

test('a word list changes how things are judged, and can name one', () => {
  const listed = model.withLexicon({ ...LEXICON, bussin: 2 });
  const text = 'Ramen bussin, laggy app. Best Buy was awful';
  expect(brief(listed.opinions(text))).toEqual(['Ramen: positive', 'app: negative', 'Best Buy: negative']);
  const { start, end } = placeOf(text, 'Buy');
  expect(listed.classifyTarget(text, start, end).label).toBe('negative');
});

test('what holds no token is neutral, or has no parts', () => {
  expect(model.classifySentences(' \n ')).toEqual([]);
  expect(model.opinions('')).toEqual([]);
  expect(model.classifyTargets(FLIGHT, [])).toEqual([]);
  const neutral = model.classify('');
  expect(model.classifyTarget('', 0, 0)).toEqual(neutral);
  expect(model.classifyTarget(FLIGHT, 2, 2)).toEqual(neutral);
  expect(model.classifyTarget(FLIGHT, 4, 5)).toEqual(neutral);
});

test('bad arguments are named', () => {
  for (const call of ['classifySentences', 'classifyTarget', 'classifyTargets', 'opinions']) {
    expect(() => model[call](null, 0, 0)).toThrow(new TypeError('the text must be a string, not null'));
    expect(() => model[call]('a'.repeat(2 ** 20 + 1), 0, 0)).toThrow(RangeError);
  }
  expect(() => model.classifyTarget(FLIGHT, 'wifi')).toThrow(/a target's start and end must be numbers/);
  for (const [start, end] of [
    [-1, 2],
    [3, 2],
    [0, 41],
    [0.5, 2],
    [0, Number.NaN],
  ]) {
    expect(() => model.classifyTarget(FLIGHT, start, end)).toThrow(RangeError);
    expect(() => model.classifyTargets(FLIGHT, [{ start, end }])).toThrow(/does not lie in the text/);
  }
  expect(() => model.classifyTargets(FLIGHT, 'wifi')).toThrow(/must be an array/);
  expect(() => model.classifyTargets(FLIGHT, [null])).toThrow(TypeError);
});

test('a list of targets may use the model while it is read', () => {
  function* targets() {
    yield placeOf(FLIGHT, 'crew');
    model.classify('something else');
    yield placeOf(FLIGHT, 'wifi');
  }
  expect(model.classifyTargets(FLIGHT, targets()).map(({ label }) => label)).toEqual(['positive', 'negative']);
});
