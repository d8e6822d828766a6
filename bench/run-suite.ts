/** The process of one suite: `run-suite.ts NAME OPTIONS SCRATCH RESULT`. */
import { writeFileSync } from 'node:fs';
import type { Options, Suite } from './suite.js';
import { readWorkload } from './workload.js';

const [name, optionsJson, scratch, resultPath] = process.argv.slice(2);
const options: Options = JSON.parse(optionsJson);
const suite: Suite = await import(`./suites/${name}.js`);
const tables = await suite.run({ ...options, ...(await readWorkload(options)), scratch });
writeFileSync(resultPath, JSON.stringify(tables));
