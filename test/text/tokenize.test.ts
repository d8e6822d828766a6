import { describe, expect, test } from 'vitest';
import { tokenize } from '../../src/index.js';

const texts = (text) => tokenize(text).map((token) => token.text);
const normals = (text) => tokenize(text).map((token) => token.normal);

test('the example of the thesis, table 4.3', () => {
  const tweet =
    "@user1 @user2 OMG I just watched Michael's comeback ! U remember him from the 90s ?? yaaaa \\uD83D\\uDE09 #michaelcomeback";
  expect(normals(tweet).join(' ')).toBe(
    "@user1 @user2 OMG I just watched Michael's comeback ! U remember him from the 90 s ? ? yaaaa ;) #michaelcomeback",
  );
});

describe.each([
  [
    'emoticon',
    ":) :-))) ;P :'( >:( =] xD :D (: D: <3 </3 <333 ^_^ -__- o_O o.O >.< ^^ :/ :* 8-) T_T :o) \\o/ ಠ_ಠ ¯\\_(ツ)_/¯",
  ],
  ['emoji', '😀 ❤️ 👍🏾 👨‍👩‍👧‍👦 🇳🇿 1️⃣ #️⃣ *️⃣ ©️ ®️ ™️ 🅱️ ℹ️ 🏳️‍🌈 🏴󠁧󠁢󠁳󠁣󠁴󠁿'],
  ['url', 'http://t.co/a1B https://example.org/a?b=c#d www.example.de example.com bit.ly/x9'],
  ['phone', '555-123-4567 555.123.4567 1-800-555-0199 +15551234567'],
  ['email', 'ann@example.org a.b+c@mail.example.co.uk 2fast@example.com'],
  ['mention', '@ann @_a_1'],
  ['hashtag', "#so_happy #it's #2027goals #été #a ##two"],
  ['slang', 'w/ w/o w/out b/c'],
  ['dotted', 'L.O.V.E a.m. U.S.A.'],
  ['word', "don't well-known rock'n'roll b4 2day café naïve привет 日本語 नमस्ते XP to_do x-ray f**k"],
  ['number', '3 1,000.50 10:30pm 2nd 45% $9.99 1/2 2027-01-02'],
  ['ellipsis', '... .. …'],
  ['punctuation', '! , " — ¿'],
  ['symbol', '& + € ~ ™'],
])('%s', (kind, samples) => {
  test.each(samples.split(' '))('%s', (sample) => {
    expect(tokenize(`so ${sample} then`)[1]).toMatchObject({ text: sample, kind });
    expect(tokenize(sample)).toMatchObject([{ text: sample, kind }]);
  });
});

test.each([
  ['soup...disgusting', 'soup ... disgusting'],
  ['great!!!', 'great ! ! !'],
  ['printer😡😡', 'printer 😡 😡'],
  ['thanks:)', 'thanks :)'],
  ['note:Dave', 'note : Dave'],
  ['(see above): no', '( see above ) : no'],
  ['(at http://a.io/b).', '( at http://a.io/b ) .'],
  ['the end.it was', 'the end . it was'],
  ["@ann's", "@ann 's"],
  ['TX-http://a.io/b', 'TX - http://a.io/b'],
  ['w/friends', 'w/ friends'],
  ["'quoted'", "' quoted '"],
  ['we are #1', 'we are # 1'],
  ['zero\u200bwidth\0nul', 'zero width nul'],
  ['🇳🇿🇯🇵', '🇳🇿 🇯🇵'],
  ['Acme™️ Acme™', 'Acme ™️ Acme ™'],
  ['step1️⃣go 10️⃣ #top3️⃣ @ann2️⃣ $5️⃣ is:3️⃣', 'step 1️⃣ go 1 0️⃣ #top 3️⃣ @ann 2️⃣ $ 5️⃣ is : 3️⃣'],
  ['love\ufe0f it', 'love it'],
])('%s is split as %s', (text, expected) => {
  expect(texts(text).join(' ')).toBe(expected);
});

test('a phone number may hold spaces', () => {
  expect(texts('call (555) 123 4567 or +44 20 7946 0958.')).toEqual([
    'call',
    '(555) 123 4567',
    'or',
    '+44 20 7946 0958',
    '.',
  ]);
});

test('entities and escapes are decoded, and offsets still point into the original', () => {
  const text = 'I &lt;3 it\\u2019s café\\u002c 😃 &amp; isn’t &#128077; &eacute;t&#xe9; that`s &bogus; \ud800';
  expect(normals(text).join(' ')).toBe("I <3 it's café , :) & isn't 👍 été that's & bogus ; \ufffd");
  expect(texts(text).slice(0, 5)).toEqual(['I', '&lt;3', 'it\\u2019s', 'café', '\\u002c']);
  expect(tokenize(text).at(-1)).toMatchObject({ start: text.length - 1, end: text.length });
});

test('an accent is the same stored apart from its letter or with it', () => {
  const text = 'café Việt naïve';
  expect(normals(text.normalize('NFD'))).toEqual(text.split(' '));
  expect(texts(text.normalize('NFD'))).toEqual(text.normalize('NFD').split(' '));
});

test('bad input is refused by name', () => {
  expect(() => tokenize(null)).toThrow(new TypeError('the text must be a string, not null'));
  expect(() => tokenize('a'.repeat(2 ** 20 + 1))).toThrow(RangeError);
  expect(tokenize('a'.repeat(2 ** 20))).toHaveLength(1);
});
