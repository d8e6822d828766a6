/** `start.mjs KIND NAME [TEXTS]` imports, loads and answers once. Given a file of texts, it runs them and prints its memory. */
import { readFileSync } from 'node:fs';
import { openClassifier } from '../classifiers.js';
import { openTaggers, TEXT_TAGGERS, TOKEN_TAGGERS } from '../taggers.js';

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
  for (const text of JSON.parse(readFileSync(textsFile, 'utf8'))) handle(text);
  console.log(process.memoryUsage.rss());
}
