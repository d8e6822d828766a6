const SUBJECTS = ['the new update', '@airline', 'Monday', '#WorldCup', 'my café’s wifi', 'this 映画', 'w/ ur crew'];
const VERDICTS = [
  'is sooooo good',
  "isn't great",
  'starts at 7:30',
  'is the WORST',
  'zxqv blorped',
  'rocks &amp; rolls',
];
const ENDINGS = ['', ':)', '😭😭', '👩‍👩‍👧 http://example.com/a?b=1', '!!! smh'];

const MESSAGES = SUBJECTS.flatMap((subject) =>
  VERDICTS.flatMap((verdict) => ENDINGS.map((ending) => `${subject} ${verdict} ${ending}`)),
);
const TEXTS = [...MESSAGES, '', ' ', 'a lone \ud83d surrogate\0', MESSAGES.join('. ')];

/** Everything that a shipped model says about a spread of texts, as JSON, which keeps every bit of a number. */
export async function survey({ load, loadTagger, tokenize }, name) {
  if (name === 'tagger') {
    const tagger = await loadTagger();
    return JSON.stringify(TEXTS.map((text) => [tokenize(text), tagger.tag(text)]));
  }
  const model = await load(name);
  return JSON.stringify({
    single: TEXTS.map((text) => model.classify(text)),
    batch: model.classifyMany(TEXTS),
    phrases: MESSAGES.map((text) => model.classifyPhrase(text, text.indexOf(' '), text.length)),
    explained: MESSAGES.slice(0, 20).map((text) => model.explain(text)),
  });
}
