import { describe, expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { createModel } from '../../../src/model/load.js';
import { toResult } from '../../../src/model/result.js';
import { Stages } from '../../../src/recipes/sentistorm/stages.js';
import { isEnglish } from '../../../src/text/language/english.js';
import { scan } from '../../../src/text/tokens.js';
import { train } from '../../../src/train/index.js';

const GERMAN = 'Der Hut war toll, aber die Not ist groß und der Weg war lang';

test.each([
  GERMAN,
  'La livraison a pris trois semaines',
  'No me gustó nada la película',
  'Il pacco è arrivato rotto',
  'Gostei muito do atendimento',
  'De kamer was schoon en het ontbijt was lekker',
  'Jedzenie było zimne',
  'Kargo çok geç geldi',
  'Всё понравилось',
  'الخدمة سيئة',
  '很好用的iPhone',
  '好',
])('%s is not English', (text) => expect(isEnglish(scan(text))).toBe(false));

test.each([
  '',
  '😀 :( 42 @ann http://a.org',
  'Rude',
  'fiasco',
  'Guadalupe Hernandez',
  'omg lol smh',
  'The crème brûlée at Château Lumière was lovely',
  'I donâ€™t like it',
  'well that went badly ¯\\_(ツ)_/¯',
])('%s is English', (text) => expect(isEnglish(scan(text))).toBe(true));

async function variant(name, englishOnly) {
  const { info, file } = await load(name);
  return createModel({ ...info, englishOnly }, file.section('scorer').parts);
}

describe.each(['default', 'sentistorm', 'sentiklue'])('%s', async (name) => {
  const [strict, lenient] = [await variant(name, true), await variant(name, false)];
  const texts = ['What a lovely day', GERMAN, `${GERMAN} 😍`, `:( ${GERMAN} :(`, 'awful', `${GERMAN}. `.repeat(20)];

  test('reads only the faces of a text in another language', () => {
    const { probabilities } = strict.classify('');
    expect(strict.classify(GERMAN)).toEqual({ label: 'neutral', score: 0, probabilities, english: false });
    expect(strict.classify(`${GERMAN} 😍`)).toEqual({ ...strict.classify('😍'), english: false });
    expect(strict.classifyPhrase(GERMAN, 4, 16)).toEqual(strict.classify(GERMAN));
    const { english, tokens } = strict.explain(`${GERMAN} 😍`);
    expect(english).toBe(false);
    expect(tokens.filter(({ weight }) => weight !== 0).map(({ text }) => text)).toEqual(['😍']);
  });

  test('judges it as usual if it is not for English only', () => {
    for (const { english, score } of [lenient.classify(GERMAN), lenient.classifyPhrase(GERMAN, 4, 16)]) {
      expect(english).toBe(false);
      expect(score).not.toBe(0);
    }
  });

  test('gives the same in a batch, in stages and once saved', async () => {
    for (const model of [strict, lenient]) {
      const results = texts.map((text) => model.classify(text));
      expect((await load(model.toBytes())).classifyMany(texts)).toEqual(results);
      if (name !== 'sentistorm') continue;
      const stages = new Stages(model.predictor);
      const chain = (text) => stages.classify(stages.features(stages.tag(stages.preprocess(stages.tokenize(text)))));
      expect(texts.map((text) => toResult(chain(text)))).toEqual(results);
    }
  });
});

describe('a model that is taught', async () => {
  const base = await variant('default', true);
  const examplesOf = (subjects, endings) =>
    subjects.flatMap((subject) =>
      Object.entries(endings).map(([label, end]) => ({ text: `${subject} ${end}`, label })),
    );
  const german = examplesOf(['Das Zimmer', 'Das Essen', 'Der Kellner', 'Die Fahrt', 'Der Film', 'Das Buch'], {
    positive: 'war wirklich wunderbar',
    neutral: 'kommt morgen früh',
    negative: 'war leider schrecklich',
  });
  const english = examplesOf(['The room', 'The food', 'The waiter'], { positive: 'was fine', negative: 'was poor' });

  test('another language judges it, and goes on doing so when it is adapted to English', async () => {
    const model = await train(german, { from: base, epochs: 30 });
    expect(model.classify('Die Reise war leider schrecklich')).toMatchObject({ label: 'negative', english: false });
    expect((await train(english, { from: model })).info.englishOnly).toBe(false);
  });

  test('English still sets other languages aside', async () => {
    expect((await train(english, { from: base })).classify(GERMAN).score).toBe(0);
  });

  test('a word list in another language judges it', async () => {
    const model = await load(base.withLexicon({ schrecklich: -2, wunderbar: 2 }).toBytes());
    expect(model.classify('Die Reise war leider schrecklich').label).toBe('negative');
    expect(base.withLexicon({ laggy: -1, 'chef kiss': 2 }).info.englishOnly).toBe(true);
  });
});
