import { madeUpMessages } from '../../bench/made-up.js';
import { type Runner, race } from '../../bench/timing.js';
import { serveJob } from '../job.js';
import { LIBRARIES, type Task } from './libraries.js';
import { RUNNERS } from './runners.js';

const TEXT_COUNT = 80_000;
const SECONDS_FOR_EACH = 0.5;

serveJob(async function* (task: Task) {
  const opening = LIBRARIES[task].map(
    async (name): Promise<Runner<string>> => ({ name, run: await RUNNERS[task][name]() }),
  );
  yield race(await Promise.all(opening), madeUpMessages(TEXT_COUNT, 1), { seconds: SECONDS_FOR_EACH });
});
