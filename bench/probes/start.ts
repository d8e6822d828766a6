/** `start.mjs KIND NAME [TEXTS]` imports, loads and answers once. Given texts, it runs them and prints a `FirstTexts`. */
import { readFileSync } from 'node:fs';
import { openClassifier } from '../classifiers.js';
import { openTaggers, TEXT_TAGGERS, TOKEN_TAGGERS } from '../taggers.js';

export interface FirstTexts {
  milliseconds: number;
  bytes: number;
}

const [kind, name, textsFile] = process.argv.slice(2);

async function open(): Promise<(text: string) => unknown> {
  if (kind === 'classifier') return (await openClassifier(name)).run;
  if (kind !== 'tagger') return () => undefined;
  if (name in TEXT_TAGGERS) return (await openTaggers(TEXT_TAGGERS, [name]))[0].run;
  const [{ run }] = await openTaggers(TOKEN_TAGGERS, [name]);
  return (text) => run(text.trim().split(/\s+/));
}

const handle = await open();
handle('Loving the new update :)');
if (textsFile) {
  const texts: string[] = JSON.parse(readFileSync(textsFile, 'utf8'));
  const start = performance.now();
  for (const text of texts) handle(text);
  const first: FirstTexts = { milliseconds: performance.now() - start, bytes: process.memoryUsage.rss() };
  console.log(JSON.stringify(first));
}
