/** What the threads of the pool and of the server run. */
import { type Answer, Answerer, type Body, type Lines } from './http/answers.js';
import { type PackedTexts, unpackTexts } from './packed-texts.js';
import { loadWorkerModel, serveTasks, workerSettings } from './tasks.js';

const model = await loadWorkerModel();
const answerer = new Answerer(model, workerSettings<string | undefined>());

const tasks = {
  classify: (texts: PackedTexts): Float64Array => model.predictor.predictMany(unpackTexts(texts)),
  answerBody: async (body: Body): Promise<Answer<Uint8Array>> => encode(await answerer.answerBody(body)),
  answerLines: async (lines: Lines): Promise<Answer<Uint8Array>> => encode(await answerer.answerLines(lines)),
};

function encode(answer: Answer<string>): Answer<Uint8Array> {
  return { ...answer, json: Buffer.from(answer.json) };
}

export type WorkerTasks = typeof tasks;
export default serveTasks(tasks);
