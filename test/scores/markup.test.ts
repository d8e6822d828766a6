import { expect, test } from 'vitest';
import { messages } from '../../models/build/data.js';
import { MODELS } from '../../src/base/shipped.js';
import { load } from '../../src/index.js';

const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const SPECIAL = /(https?:\/\/)(\S+)|(?<!\w)([@#])(\w+)|[&<>"']/g;
const escaped = (text) => text.replace(/[&<>"']/g, (sign) => ESCAPES[sign]);

/** A post as Mastodon's API gives it. */
function asMastodon(text) {
  const body = text.replace(SPECIAL, (sign, scheme, address, mark, name) => {
    if (mark === '#')
      return `<a href="https://a.example/tags/${name}" class="mention hashtag" rel="tag">#<span>${name}</span></a>`;
    if (mark)
      return `<span class="h-card" translate="no"><a href="https://a.example/@${name}" class="u-url mention">@<span>${name}</span></a></span>`;
    if (!scheme) return ESCAPES[sign];
    const [shown, hidden] = [address.slice(0, 30), address.slice(30)].map(escaped);
    const parts = `<span class="invisible">${scheme}</span><span class="ellipsis">${shown}</span><span class="invisible">${hidden}</span>`;
    return `<a href="${scheme}${escaped(address)}" target="_blank" rel="nofollow noopener">${parts}</a>`;
  });
  return `<p>${body}</p>`;
}

// The corpus has Twitter's own three entities, which nobody typed.
const TYPED = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const tweets = messages('messages/semeval2017/test').map(({ text }) =>
  text.replace(/&(amp|lt|gt);/g, (entity) => TYPED[entity]),
);

test.each(MODELS)("%s keeps its labels when tweets are wrapped in Mastodon's HTML", async (name) => {
  const model = await load(name);
  const sample = name === 'accurate' ? tweets.filter((_, index) => index % 6 === 0) : tweets;
  const [plain, wrapped] = [sample, sample.map(asMastodon)].map((texts) => model.classifyMany(texts));
  const share = plain.filter(({ label }, index) => label === wrapped[index].label).length / sample.length;
  console.log(`${name}, labels unchanged: ${(100 * share).toFixed(2)}`);
  expect(share).toBeGreaterThanOrEqual(0.98);
});
