import { race } from '../../bench/timing.js';
import { serveJob } from '../job.js';
import type { Task } from './libraries.js';
import { RUNNERS } from './runners.js';

export interface Heat {
  task: Task;
  library: string;
  texts: string[];
}

const SECONDS = 0.6;

serveJob(async function* ({ task, library, texts }: Heat) {
  const run = await RUNNERS[task][library]();
  yield race([{ name: library, run }], texts, { seconds: SECONDS })[library];
});
