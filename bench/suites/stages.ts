/** Where the time goes. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from '../../scripts/bundle.js';
import type { Context, Row, Table } from '../suite.js';
import { race } from '../timing.js';

const NOTE =
  'A stage costs what the pipeline up to it takes beyond the pipeline before it, so a small one can vanish in the noise.';

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  await bundle(scratch, { input: 'bench/probes/stages.ts', platform: 'node' });
  const probe = pathToFileURL(join(scratch, 'stages.js')).href;
  const { PIPELINES }: typeof import('../probes/stages.js') = await import(probe);
  const rows: Row[] = [];
  for (const [model, open] of Object.entries(PIPELINES)) {
    const times = Object.entries(race(await open(), texts)).map(([stage, rate]) => ({ stage, upTo: 1e9 / rate }));
    for (const [index, { stage, upTo }] of times.entries()) {
      const own = upTo - (times[index - 1]?.upTo ?? 0);
      rows.push({ model, stage, 'ns a message': own, 'ns up to here': upTo });
    }
  }
  return [{ title: 'The time of each stage', rows, notes: [NOTE] }];
}
