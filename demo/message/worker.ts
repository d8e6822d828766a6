/** Holds one model, and answers the page's questions about a message. */
import { load } from '../../src/accurate.js';
import type { ModelName } from '../../src/base/shipped.js';
import { type Model, type Part, type Result, tokenize, type WeightedToken } from '../../src/index.js';
import { serveJob } from '../job.js';
import { type Stage, stagesOf } from './pipeline.js';

export type Topic = 'verdict' | 'phrase' | 'words' | 'stages';

export interface Question {
  topic: Topic;
  model: ModelName;
  text: string;
  start?: number;
  end?: number;
}

export type Answer =
  | { topic: 'loading'; share: number }
  | { topic: 'verdict'; result: Result; opinions: Part[]; moreCount: number }
  | { topic: 'phrase'; phrase: string; result?: Result }
  | { topic: 'words'; opening: string; tokens: WeightedToken[]; moreCount: number }
  | { topic: 'stages'; stages: Stage[] };

/** The verdict is of the whole text, but weighing and drawing more than this on each key would make typing lag. */
const MOST_DRAWN_TOKENS = 300;
const MOST_DRAWN_OPINIONS = 100;

async function answer(model: Model, { topic, text, start = 0, end = 0 }: Question): Promise<Answer> {
  if (topic === 'verdict') {
    const all = model.opinions(text);
    const opinions = all.slice(0, MOST_DRAWN_OPINIONS);
    return { topic, result: model.classify(text), opinions, moreCount: all.length - opinions.length };
  }
  if (topic === 'phrase') {
    const phrase = text.slice(start, end).trim();
    return { topic, phrase, result: phrase ? model.classifyPhrase(text, start, end) : undefined };
  }
  const rest = tokenize(text).slice(MOST_DRAWN_TOKENS);
  const opening = text.slice(0, rest[0]?.start);
  if (topic === 'words') return { topic, opening, tokens: model.explain(opening).tokens, moreCount: rest.length };
  return { topic, stages: await stagesOf(model, text, opening) };
}

let loaded: Model | undefined;

serveJob<Question, Answer>(async function* (question, send) {
  loaded ??= await load(question.model, {
    onProgress: ({ done, total }) => send({ topic: 'loading', share: done / total }),
  });
  yield await answer(loaded, question);
});
