import assert from 'node:assert/strict';
import type { Random } from '../../../src/base/random.js';
import { tokenize } from '../../../src/index.js';
import { checkTokens } from '../checks.js';
import { awkwardText } from '../texts.js';

/** A comment, a tag, or the address of a Markdown link. */
const MARKUP = /<!--.*?-->|<[^<>]*>|\]\(.*?\)/gs;

/** Tokens slice the text, lose no letter or digit outside markup, and owe nothing to what the last text left in the buffers. */
export function fuzzTokenizer(random: Random): boolean {
  const text = awkwardText(random);
  const tokens = tokenize(text);
  checkTokens(text, tokens);
  const gaps = [...tokens, { start: text.length }].map(({ start }, index) => text.slice(tokens[index - 1]?.end, start));
  const lost = gaps.find((gap) => /[a-z\d]/i.test(gap.replace(MARKUP, '')) && !/[&\\]/.test(gap));
  assert.equal(lost, undefined, `${JSON.stringify(lost)} is lost from ${JSON.stringify(text)}`);
  assert.ok(
    tokens.every(({ kind, normal }) => kind && normal),
    `a token of ${JSON.stringify(text)} has no kind or form`,
  );
  tokenize(text + awkwardText(random));
  assert.deepEqual(tokenize(text), tokens);
  return tokens.length > 0;
}
