/** What the server's threads run. */
import { loadWorkerModel, serveTasks, workerSettings } from '../../threads/tasks.js';
import { type Answer, Answerer, type Body, type Lines } from './answers.js';

const answerer = new Answerer(await loadWorkerModel(), workerSettings<string | undefined>());

const tasks = {
  answerBody: async (body: Body): Promise<Answer> => encode(await answerer.answerBody(body)),
  answerLines: async (lines: Lines): Promise<Answer> => encode(await answerer.answerLines(lines)),
};

function encode(answer: Answer): Answer {
  return { ...answer, json: Buffer.from(answer.json) };
}

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
