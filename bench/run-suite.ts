/** The process of one suite: its arguments are the options, a scratch folder and the result's path. */
import { writeFileSync } from 'node:fs';
import type { Options, Suite } from './suite.js';
import { readWorkload } from './workload.js';

export async function runSuite(suite: Suite): Promise<void> {
  const [optionsJson, scratch, resultPath] = process.argv.slice(2);
  const options: Options = JSON.parse(optionsJson);
  const tables = await suite.run({ ...options, ...(await readWorkload(options)), scratch });
  writeFileSync(resultPath, JSON.stringify(tables));
}
