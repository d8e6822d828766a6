// Uses each entry point and each shipped model, and prints the answers.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { load, loadTagger } from 'sentiwasm';
import * as accurate from 'sentiwasm/accurate';
import * as selfContained from 'sentiwasm/browser';
import { createPool } from 'sentiwasm/pool';
import { train } from 'sentiwasm/train';

const TEXTS = ['I love this, it is wonderful :)', 'The meeting is at 3 on Tuesday', 'I hate this, it is awful :('];
const LABELS = ['positive', 'neutral', 'negative'];

const examples = ['a', 'b', 'c', 'd', 'e', 'f'].flatMap((letter) =>
  TEXTS.map((text, index) => ({ text: `${text} ${letter}`, label: LABELS[index] })),
);
const pool = await createPool({ workers: 1 });
const classifiers = {
  default: await load(),
  sentistorm: await load('sentistorm'),
  sentiklue: await load('sentiklue'),
  accurate: await accurate.load(),
  accurateByName: await load('accurate'),
  selfContained: await selfContained.load(),
  byUrl: await load(pathToFileURL(createRequire(import.meta.url).resolve('sentiwasm/models/default.swm'))),
  trained: await train(examples, { recipe: 'sentistorm' }),
  pool,
};

const results = {};
for (const [name, classifier] of Object.entries(classifiers)) results[name] = await classifier.classifyMany(TEXTS);
await pool.close();
console.log(JSON.stringify({ results, tags: (await loadTagger()).tagTokens(['I', 'love', 'it', ':)']) }));
