import { expect, test } from 'vitest';
import { thingKey } from '../../../src/report/findings/thing-names.js';
import { Things } from '../../../src/report/findings/things.js';
import { judging } from '../rows.js';

test.each([
  'seat,Seats,#seats,seat’s',
  'battery,batteries',
  'movie,movies',
  'glass,glasses',
  'sandwich,sandwiches',
  'headache,headaches',
  'price,prices',
  'case,cases',
  'bus,buses',
  'house,houses',
  'menu,menus',
  'potato,potatoes',
  'shoe,shoes',
  'knife,knives',
  'TV,TVs',
  'salesman,salesmen',
  'leg room,legroom,leg-room',
])('%s are one thing', (spellings) => {
  expect(new Set(spellings.split(',').map(thingKey)).size).toBe(1);
});

test.each(['news,new', 'plane,plan', 'base,BA', 'UPS,up', 'battery life,battery'])('%s are two', (spellings) => {
  expect(new Set(spellings.split(',').map(thingKey)).size).toBe(2);
});

test('a thing is counted once for each row and side, under its commonest spelling, and for each group', () => {
  const things = new Things();
  things.add(judging('bad seat, bad seats', { seat: 'negative', seats: 'negative' }, 0.6, 'a b'));
  things.add(judging('awful seats', { seats: 'negative' }, 0.9, 'b'));
  things.add(judging('RT @x: awful seats', { seats: 'negative' }, 0.8, 'b'));
  things.add(judging('good seats, bad food', { seats: 'positive', food: 'negative' }, 0.7, 'b'));
  things.add({ ...judging('no seats', { seats: 'negative' }), isForeign: true });
  const listed = (group?: string) => things.top('negative', 5, group).map(({ name, counts }) => [name, counts]);
  expect(listed()).toEqual([
    ['seats', { negative: 3, positive: 1 }],
    ['food', { negative: 1, positive: 0 }],
  ]);
  expect(listed('a b')).toEqual([['seat', { negative: 1, positive: 0 }]]);
  expect(things.top('negative', 1)[0].quotes.negative.map(({ before }) => before)).toEqual(['awful ', 'bad ']);
});

test("of a long message, the thing's sentence is quoted, or as much of it as fits", () => {
  const things = new Things();
  const filler = 'and so on '.repeat(30);
  things.add(judging(`${filler}. The food was cold! ${filler} wifi ${filler}`, { food: 'negative', wifi: 'positive' }));
  expect(things.top('negative', 1)[0].quotes.negative[0]).toMatchObject({ before: 'The ', after: ' was cold!' });
  const { before, after } = things.top('positive', 1)[0].quotes.positive[0];
  expect(`${before}|${after}`).toMatch(/^… [a-z ]{100,130}\|[a-z ]{100,130} …$/);
});
