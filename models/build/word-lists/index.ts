/** `npx tsx models/build/word-lists/index.ts [NAME...]` rebuilds the induced word lists in `lexica/`. */
import { writeFileSync } from 'node:fs';
import { extendByDistribution } from './distributional.js';
import { inducePmiLexicon } from './pmi.js';
import { extendByWordNet } from './wordnet.js';

const BUILDERS = new Map<string, () => string[]>([
  ['twitter-pmi', inducePmiLexicon],
  ['distributional', extendByDistribution],
  ['wordnet-extension', extendByWordNet],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...BUILDERS.keys()];
for (const name of names) {
  const build = BUILDERS.get(name);
  if (!build) throw new Error(`no induced list is called ${name}; they are ${[...BUILDERS.keys()].join(', ')}`);
  const lines = build();
  writeFileSync(`lexica/${name}.tsv`, `${lines.join('\n')}\n`);
  console.error(`lexica/${name}.tsv: ${lines.length} entries`);
}
