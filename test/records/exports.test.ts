import { expect, test } from 'vitest';
import { read } from './read.js';

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');
const AB = [{ text: 'a' }, { text: 'b' }];
const redditPost = (selftext: string, title: string) => ({ media_embed: { content: '<iframe>' }, selftext, title });
const listing = (...posts: object[]) => ({
  kind: 'Listing',
  data: { after: null, children: posts.map((data) => ({ kind: 't3', data })) },
});
const toot = (content: string, reblog: object | null) => ({
  content,
  text: null,
  spoiler_text: '',
  account: { note: 'no' },
  reblog,
});

test.each<[string, string, object?]>([
  ['an answer with a status', lines({ message: 'Success', data: AB, meta: { next: null } })],
  ['an indented answer', JSON.stringify({ count: 2, reviews: AB }, undefined, 2)],
  ['an answer of strings', lines({ message: 'OK', results: ['a', 'b'] })],
  ['pages, one a line', lines({ data: [AB[0]], includes: { tweets: [{ text: 'no' }] } }, { meta: {}, data: [AB[1]] })],
  ['pages in a list', JSON.stringify([{ items: [AB[0]] }, { items: [AB[1]] }])],
  ['a named list', lines({ text: 'no', x: { y: AB } }), { records: 'x.y' }],
  ['a named column in a list', lines({ message: 'OK', data: [{ note: 'a' }, { note: 'b' }] }), { column: 'note' }],
  ['records with lists of their own', lines(...AB.map(({ text }) => ({ body: text, comments: [{ body: 'no' }] })))],
  ['messages with items', lines(...AB.map(({ text }) => ({ message: text, items: [{ sku: 1 }] })))],
  [
    'long tweets',
    lines(
      { text: 'cut…', extended_tweet: { full_text: 'a' } },
      { text: 'b', entities: { hashtags: [{ text: 'no' }] } },
    ),
  ],
  [
    'retweets and notes',
    lines({ full_text: 'RT cut…', retweeted_status: { full_text: 'a' } }, { text: 'cut…', note_tweet: { text: 'b' } }),
  ],
  [
    "X's archive",
    `window.YTD.tweets.part0 = ${JSON.stringify(
      AB.map(({ text }) => ({ tweet: { full_text: text } })),
      undefined,
      2,
    )}`,
  ],
  ["Reddit's posts", lines(redditPost('a', 'no'), redditPost('', 'b'))],
  [
    "Reddit's page of a post and its comments",
    JSON.stringify([listing(redditPost('a', 'no')), listing({ body: 'b' })]),
  ],
  ["Mastodon's timeline", JSON.stringify([toot('a', null), toot('', toot('b', null))])],
  [
    "Mastodon's archive",
    lines({ '@context': ['x', {}], orderedItems: AB.map(({ text }) => ({ to: ['x'], object: { content: text } })) }),
  ],
  [
    "Bluesky's feed",
    lines({
      feed: AB.map((record) => ({ reply: { parent: { record: { text: 'no' } } }, post: { record } })),
      cursor: 'x',
    }),
  ],
  ["Bluesky's stream", lines(...AB.map((record) => ({ did: 'x', commit: { record } })))],
])('%s', async (_, contents, options) => {
  for (const size of [7, 2 ** 16])
    expect(await read('export.js', contents, options, size)).toMatchObject({ texts: ['a', 'b'], faults: [] });
});

test.each(['[]', '[\n]\n', '{"message":"Success","data":[]}'])('%j has no rows', async (contents) => {
  expect(await read('a.json', contents)).toMatchObject({ rows: [], faults: [] });
});

test('a long tweet is read whole though the first records have none', async () => {
  const { texts } = await read(
    'a.jsonl',
    '{"text":"a"}\n'.repeat(6000) + lines({ text: 'cut…', extended_tweet: { full_text: 'b' } }),
  );
  expect(texts.at(-1)).toBe('b');
});

test('a wrapped list may be longer than a record, and its records keep their lines', async () => {
  const { rows, notes } = await read('a.json', `{"data":[\n${`{"text":"${'a'.repeat(10_000)}"},\n`.repeat(900)}"b"]}`);
  expect([rows.length, rows.at(-1)?.line, notes]).toEqual([901, 902, [expect.stringContaining('"data"')]]);
});

test.each([
  [{ body: 'a', comments: [{ body: 'b' }] }, 'the object itself or in "comments"'],
  [{ posts: AB, replies: AB }, 'in "posts" or "replies"'],
])('where two readings are possible, both are named: %j', async (object, readings) => {
  await expect(read('a.json', lines(object))).rejects.toThrow(`${readings}; name the list with --records`);
});

test('an object without the list is reported, and so is a list that is cut short', async () => {
  const { texts, faults } = await read('a.jsonl', `${lines({ data: AB }, { text: 'c' })}\n{"data":[{"text":"d"}`);
  expect(texts).toEqual(['a', 'b', 'd']);
  expect(faults).toEqual([
    { line: 2, message: 'the object that ends here has no list "data"' },
    { line: 3, message: 'the JSON is cut short' },
  ]);
});
