/** `npm run models [NAME...]` rebuilds the shipped models from the data. Every step is seeded. */
import { renameSync, writeFileSync } from 'node:fs';
import { isShipped, type ShippedName } from '../../src/base/shipped.js';

/** What `models/build/NAME/index.ts` exports. */
interface Builder {
  build(): Promise<Uint8Array>;
}

/** A model may use the ones before it. */
const ORDER: ShippedName[] = ['tagger', 'sentistorm', 'sentiklue', 'default', 'accurate'];

const names = process.argv.length > 2 ? process.argv.slice(2) : ORDER;
for (const name of names) {
  if (!isShipped(name)) throw new Error(`no shipped model is called ${name}; they are ${ORDER.join(', ')}`);
  const builder: Builder = await import(`./${name}/index.js`);
  const bytes = await builder.build();
  writeFileSync(`models/${name}.swm.partial`, bytes);
  renameSync(`models/${name}.swm.partial`, `models/${name}.swm`);
  console.error(`models/${name}.swm: ${bytes.length} bytes`);
}
