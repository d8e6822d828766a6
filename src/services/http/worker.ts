/** What the server's threads run. */
import type { Block } from '../../records/bytes/cutter.js';
import { loadWorkerModel, serveTasks, workerSettings } from '../../threads/tasks.js';
import { type Answer, Answerer, type Body, type Job, split } from './answers.js';

const answerer = new Answerer(await loadWorkerModel(), workerSettings<string | undefined>());

const tasks = {
  split,
  answerBody: (body: Body): Promise<Answer> => answerer.answerBody(body).then(encode),
  answerLines: (lines: Job & Block): Promise<Answer> => answerer.answerLines(lines).then(encode),
};

function encode({ json, tally }: Answer): Answer {
  return { json: Buffer.from(json), tally };
}

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
