import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../src/base/shipped.js';
import { load, tokenize } from '../../src/index.js';
import { MAX_SEGMENT_TOKENS } from '../../src/text/segments.js';
import { scan, scanUtf8 } from '../../src/text/tokens.js';
import { scorableExamples } from '../../src/train/examples.js';

const read = (text) =>
  tokenize(text)
    .map((token) => token.normal)
    .join(' ');
const written = (text) => tokenize(text).map((token) => token.text);

describe('HTML', () => {
  test.each([
    ['<p>one</p><P>two<br>three<br/>four<BR />five</P>', 'one two three four five'],
    ['un<b>believ</b>able, <i>no</i>!', 'unbelievable , no !'],
    ['<a href="/t?a=1&amp;b" title=\'a > b\' download>#<span>so</span></a> good', '#so good'],
    ['<span class="x">https://</span><span>a.io/b</span>', 'https://a.io/b'],
    ['<!DOCTYPE html><style>p { x: 1 }</style><!-- <b>bad</b> -->fine<script src=a>if (a<b) c()</script>', 'fine'],
    ['ok<o:p></o:p><g-emoji alias="x">go', 'ok go'],
    ['I <3 it </3', 'I <3 it </3'],
    ['a < b, a <b and c> d, x<y', 'a < b , a < b and c > d , x < y'],
    ['<grin> </sarcasm> <ann@a.org>', '< grin > < / sarcasm > < ann@a.org >'],
    ['&lt;b&gt; is bold', '< b > is bold'],
    ['the <style> tag <!-- and <b', 'the < style > tag < ! - - and < b'],
  ])('%s is read as %s', (text, expected) => expect(read(text)).toBe(expected));

  test("a token's offsets leave out the tags around it", () => {
    expect(written('<p title="é😀"><b><i>né</i></b>, <a>#<u>tag</u></a>😀<br>it&#39;s</p>')).toEqual([
      'né',
      ',',
      '#<u>tag',
      '😀',
      'it&#39;s',
    ]);
  });

  test('a block leaves a line break between its tokens and the next', () => {
    const tokens = scan('<li>one</li>two');
    expect(tokens.bytes[tokens.end(0)]).toBe(0x0a);
  });
});

test.each([
  ['was **not** great', 'was not great'],
  ['***So*** __very__ _bad_, ~~good~~ `code`.', 'So very bad , good code .'],
  ['**it is *not* good!**', 'it is not good !'],
  ['## Verdict\n> quoted\n* item\n```\ncode\n```', 'Verdict quoted item code'],
  ['[awful](https://a.io/b_(c)) ![cat](/a.png) [sic](really)', 'awful cat [ sic ] ( really )'],
  ['*sigh* late *sigh* again', '* sigh * late * sigh * again'],
  ['*Never*, I *don’t*', "Never , I don't"],
  ['f**k this sh**, ****, 2 * 3 * 4', 'f**k this sh * * , * * * * , 2 * 3 * 4'],
  ['so *_* cute -_- a_b_c @_a_ > you # 1', 'so *_* cute -_- a_b_c @_a_ > you # 1'],
  ['**one\ntwo**', '* * one two * *'],
])('Markdown: %j is read as %s', (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ['𝗧𝗵𝗶𝘀 𝘪𝘴 𝓉ℯ𝓇𝓇𝒾𝒷𝓁ℯ 𝟏𝟎', 'This is terrible 10'],
  ['ｉｔ＇ｓ　ｗｏｎｄｅｒｆｕｌ！', "it's wonderful !"],
  ['ⓖⓞⓞⓓ 🄱🄰🄳 🅑🅐🅓 🅱🅰🅳 ᴀᴡꜰᴜʟ ᵗⁱⁿʸ', 'good BAD BAD BAD awful tiny'],
  ['b\u0336a\u0336d\u0336 o\u0332k\u0332', 'bad ok'],
  ['&#x1D5EF;ad', 'bad'],
  ['1º x² ① Việt 한국', '1 º x ² ① Việt 한국'],
])('styled letters: %s is read as %s', (text, expected) => {
  expect(read(text)).toBe(expected);
  expect(written(text).join('')).toBe(text.replace(/\s/g, ''));
});

test("a link's address moves no offset, whatever its script", () => {
  expect(written('[a](/é東😀) b')).toEqual(['a', 'b']);
});

const PIECES = [
  ...'<b>|</b>|<br>|<a x="é">|<!--|-->|<|>|**|*|_|`|[|](/|)|# |\n| | |a|é|\u0301|\u0336|𝗮|ａ|😀|1|\ufe0f|\u20e3|©|&lt;|&#x1D5EF;'.split(
    '|',
  ),
];

test('in any mixture, tokens are in order, each slices to its own spelling, and bytes are read as their string is', async () => {
  const spellings = (tokens) => Array.from({ length: tokens.count }, (_, index) => tokens.spelling(index));
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 16, size: 'max' }), (pieces) => {
    const text = pieces.join('');
    const tokens = tokenize(text);
    expect(tokens.every(({ start, end }, at) => start >= (tokens[at - 1]?.end ?? 0) && end > start)).toBe(true);
    for (const { text: slice, kind, normal } of tokens) {
      if (kind === 'word' && !/[\u0301`]/.test(text)) expect(read(slice)).toBe(normal);
    }
    const bytes = Buffer.from(text);
    const fromBytes = spellings(scanUtf8(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), 0, bytes.length));
    expect(fromBytes).toEqual(spellings(scan(text)));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each(MODELS)('%s reads marked-up and styled text as the plain text', async (name) => {
  const model = (await load(name)).withLexicon({ zorpy: -2 });
  const plain = model.classify('The food was not great, and zorpy.');
  for (const text of [
    'The food was **not** great, and **zorpy**.',
    '<p>The food was <em>not</em> great, and <b>zorpy</b>.</p>',
    '𝗧𝗵𝗲 food was ｎｏｔ 𝗴𝗿𝗲𝗮𝘁, and 𝘇𝗼𝗿𝗽𝘆.',
  ]) {
    expect(model.classify(text)).toEqual(plain);
  }
});

test('a segment to train on fits a scorer even if it starts inside a link', () => {
  const text = `[${'word '.repeat(60)}](/${'a,'.repeat(200)}) ${'word '.repeat(60)}`;
  const counts = scorableExamples([{ text, label: 'neutral' }], false).map((part) => scan(part.text).count);
  expect(Math.max(...counts)).toBeLessThanOrEqual(MAX_SEGMENT_TOKENS);
});
