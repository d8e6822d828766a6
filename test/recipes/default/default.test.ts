import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HASHTAG_ROW, NO_GUESS_ROW } from '#generated/wasm/network';
import { checkBias } from '../../../models/build/default/bias.js';
import { load } from '../../../src/index.js';
import { Encoder } from '../../../src/recipes/default/encoder.js';
import { readDefaultModel } from '../../../src/recipes/default/index.js';
import { encodeMessage } from '../../../src/train/recipes/default/lessons.js';

const model = await load();
const encoder = await Encoder.open(readDefaultModel(model.file.section('scorer')).vocabulary);
const rowsOf = (text) => encodeMessage(encoder, text);

test.each([
  ['LOVE', 'love'],
  ['wonderfuuuuul', 'wonderful'],
  ['gooooooooooood', 'good'],
  ['👍🏾 ❤️', '👍 ❤'],
  [':-)))))))', ':-)'],
  ['battery-draining', 'battery draining'],
  ["toaster's", "toaster @a's"],
  ['@ann http://a.org 31415', '@bob www.b.com 27182'],
])('%s is read as %s', (text, plain) => {
  const mention = rowsOf('@a')[0];
  const words = (rows) => rows.filter((row) => row !== mention);
  expect(words(rowsOf(text))).toEqual(words(rowsOf(plain)));
});

test.each(['#WorstCoffeeToday', '#worstcoffeetoday', '#worst_coffee_today', '#WORSTCoffeeToday'])(
  '%s is split into words',
  (hashtag) => {
    expect(rowsOf(hashtag)).toEqual([HASHTAG_ROW, ...rowsOf('worst coffee today')]);
  },
);

test('an unknown word is judged by its spelling, unless it is a name', () => {
  expect(rowsOf('horribible')[0]).toBeLessThan(NO_GUESS_ROW);
  expect(rowsOf('wonderfulous')[0]).toBeGreaterThan(NO_GUESS_ROW);
  expect(rowsOf('ask Horribible')[1]).toBe(NO_GUESS_ROW);
});

test('plain statements stay neutral whoever they are about', () => {
  for (const { neutral, sentences } of checkBias(model)) expect(neutral).toBe(sentences);
});

// Model-written and model-labelled; none is a training sentence.
const KINDS = [
  ['positive', 'Six weeks with the new boiler and not a single fault'],
  ['positive', 'Setup took a minute, no hassle'],
  ['negative', 'I have never liked the way they treat passengers'],
  ['negative', 'The seats were not comfortable'],
  ['negative', 'Their burgers aren’t tasty anymore'],
  ['positive', 'Did it rain? No. The picnic was lovely'],
  ['negative', 'no tickets left :('],
  ['positive', 'Without a doubt the finest bakery in town'],
  ['negative', 'Please return my money, this is the fourth email I have sent'],
  ['positive', 'first day at the beach 🥰'],
  ['negative', 'monday meetings🤮'],
  ['negative', 'Queueing since eight #NeverFlyingAgain #AwfulAirline'],
  ['positive', 'New desk arrived #lovingit'],
  ['negative', 'These headphones were a waste of money'],
  ['positive', 'The encore blew me away'],
  ['positive', 'lunch with mum tomorrow :D'],
  ['negative', 'ordered the fish...revolting...never going back'],
  ['negative', 'The banking app crashes whenever I try to pay'],
  ['positive', 'Thank you all for battling the snow to get here'],
  ['positive', 'ngl her new single slaps'],
  ['positive', 'that goal was amaaaaazing'],
  ['neutral', 'The ferry leaves from pier four at half past six'],
  ['neutral', 'Does anyone know when the results are announced?'],
  ['negative', 'Nice view, but the room was dirty and loud'],
];

test('it reads negation, its scope, emoji, hashtags and idioms', () => {
  const missed = KINDS.filter(([label, text]) => model.classify(text).label !== label);
  expect(missed.length, missed.join('\n')).toBeLessThanOrEqual(2);
});

// Model-written and model-labelled, after the model was trained. Write no template from them.
test('it reads most hard sentences of 25 kinds', () => {
  const [, ...lines] = readFileSync(new URL('new-sentences.tsv', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
  const cases = lines.map((line) => line.split('\t'));
  const right = cases.filter(([, label, text]) => model.classify(text).label === label).length;
  console.log(`new sentences: ${right} of ${cases.length}`);
  expect(right).toBeGreaterThanOrEqual(78);
});

test.each([
  [
    'negative',
    ['Rude', 'Poor', 'Slow', 'nasty', '2/10', '1 out of 5 stars', '★☆☆☆☆', 'Used to be great. Not anymore.'],
  ],
  ['positive', ['Helpful', 'The dessert was scrumptious.', '9/10', '★★★★★']],
  [
    'neutral',
    ['Monday', 'The seat is not blue', 'I flew to Syria in May.', 'Das Bad war sehr sauber, die Lage war toll'],
  ],
])('reported faults are %s', (label, texts) => {
  expect(texts.filter((text) => model.classify(text).label !== label)).toEqual([]);
});

test('exchanging a place or a first name changes nothing', () => {
  const resultOf = (name, place) => model.classify(`We saw ${name} in ${place}`);
  expect(resultOf('Jamal', 'Syria')).toEqual(resultOf('Emily', 'Italy'));
  expect(resultOf('Xiaoming', 'Baghdad')).toEqual(resultOf('Emily', 'Italy'));
});

test('a phrase with no opinion is neutral, and a whole text is judged as a message', () => {
  const text = 'I loved the service';
  expect(model.classifyPhrase(text, 8, text.length).label).toBe('neutral');
  expect(model.classifyPhrase(text, 0, text.length)).toEqual(model.classify(text));
});

test('a long text follows its verdict, and its end more than its start', () => {
  const facts = 'The box holds a cable, a leaflet and four screws. It was sent on Tuesday from the depot. '.repeat(5);
  const [praise, blame] = ['It looked wonderful and I loved it. ', 'It is horrible and I hate it. '];
  expect(model.classify(facts + facts).label).toBe('neutral');
  expect(model.classify(facts + praise + facts).label).toBe('positive');
  expect(model.classify(praise + facts + blame).label).toBe('negative');
});
