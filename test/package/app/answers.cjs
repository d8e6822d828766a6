const TEXTS = ['I love this café 😍', 'The meeting is at 3', 'I wish it were half as good as the old one', ''];

/** What every shipped model says, as JSON, which keeps every bit of a number. */
module.exports = async function answers({ load, loadTagger }, accurate) {
  const models = [await load(), await load('sentistorm'), await load('sentiklue')];
  models.push(await accurate.load());
  return JSON.stringify({
    results: models.map((model) => [model.classifyMany(TEXTS), model.classifyPhrase(TEXTS[0], 2, 6)]),
    tags: (await loadTagger()).tag(TEXTS[0]),
  });
};
