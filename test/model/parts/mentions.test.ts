import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { isTarget, Target } from '../../../src/model/parts/mentions.js';

test.each([
  ['wifi', "WiFi, #wifi, the wi-fi's speed", ['WiFi', 'wifi', 'wi-fi']],
  ['art', 'a party to start with art, not artists or arté', ['art']],
  ['leg room', 'Legroom, leg\nroom and leg-room', ['Legroom', 'leg\nroom', 'leg-room']],
  ['seat', 'seats and seating', ['seats']],
  ['battery', 'both batteries', ['batteries']],
  ['UPS', 'up with ups', ['ups']],
  ['AT&T', 'at&amp;t or AT&T', ['at&amp;t', 'AT&T']],
  ['c++ (new)', 'C++ (new), cc new', ['C++ (new)']],
  ['@united', 'united we hate@united', ['@united']],
  ['🍕', 'my🍕is cold', ['🍕']],
  ['wifi', 'see http://example.com/wifi or wifi@example.com <a title="wifi">here</a>', []],
])('%s in %j', (phrase, text, expected) => {
  expect(new Target(phrase).placesIn(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test('of several mentions, the least neutral is the result', async () => {
  const model = await load();
  const text = 'They have wifi on board. The wifi was awful. I asked about the wifi.';
  const target = new Target('wifi');
  expect(target.judge(model, text)).toEqual({
    text: 'wifi',
    start: 29,
    end: 33,
    ...model.classifyTarget(text, 29, 33),
  });
  expect(target.judge(model, 'The crew was lovely')).toBeUndefined();
});

test('a blank or overlong phrase is no target', () => {
  expect(['wifi', ' - ', '', 'a'.repeat(201)].map(isTarget)).toEqual([true, false, false, false]);
});
