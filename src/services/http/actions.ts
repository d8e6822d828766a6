/** The POST routes: what each makes of a message, and what that costs. The server and its OpenAPI document come from here. */
import { DataError } from '../../base/errors.js';
import type { Tagger } from '../../model/load-tagger.js';
import type { Model } from '../../model/model.js';
import { isTarget, LONGEST_TARGET, Target } from '../../model/parts/mentions.js';
import { checkPlace } from '../../model/parts/places.js';
import type { Place } from '../../model/result.js';
import { describeJson, isRecord } from '../json.js';
import { type Message, readMessage } from '../message.js';

/** About how many microseconds the tagger takes for a tweet. */
const TAGGER_COST = 5;
const BYTES_PER_TOKEN = 5;
/** `explain` scores a token's segment again, and not the whole text. */
const MOST_RESCORED_TOKENS = 96;

/** The answer if a text does not name its target. */
const NO_MENTION = { label: null, score: null, probabilities: null, english: null };

/** With `start` and `end` it asks about that phrase, and with `target` about that thing. */
export interface Question extends Message, Partial<Place> {
  target?: Place | string;
}

export interface Tools {
  model: Model;
  tagger(): Promise<Tagger>;
}

interface Action {
  summary: string;
  /** The name of an answer's schema. */
  schema: string;
  /** What the metrics count an answer as, if it has no label. */
  outcome?: string;
  /** Microseconds a tweet, from the model's own cost, if the texts may be `bytes` long. */
  cost(modelCost: number, bytes: number): number;
  answer(questions: Question[], tools: Tools): object[] | Promise<object[]>;
}

export const ACTIONS: Record<ActionName, Action> = {
  classify: {
    summary: 'The sentiment of a text, of a phrase in it, or toward a target',
    schema: 'Answer',
    outcome: 'no_mention',
    cost: (cost) => cost,
    answer: (questions, { model }) => classify(questions, model),
  },
  sentences: {
    summary: 'The sentiment of each sentence',
    schema: 'Sentences',
    outcome: 'sentences',
    cost: (cost) => 2 * cost,
    answer: (questions, { model }) => questions.map(({ text }) => ({ sentences: model.classifySentences(text) })),
  },
  opinions: {
    summary: 'The things that a text praises or blames',
    schema: 'Opinions',
    outcome: 'opinions',
    cost: (cost) => 2 * cost + TAGGER_COST,
    answer: (questions, { model }) => questions.map(({ text }) => ({ opinions: model.opinions(text) })),
  },
  explain: {
    summary: 'The sentiment of a text, and what each token adds to it',
    schema: 'Explanation',
    cost: (cost, bytes) => cost * Math.min(1 + bytes / BYTES_PER_TOKEN, MOST_RESCORED_TOKENS),
    answer: (questions, { model }) => questions.map(({ text }) => model.explain(text)),
  },
  tag: {
    summary: 'The part of speech of each token',
    schema: 'Tags',
    outcome: 'tagged',
    cost: () => TAGGER_COST,
    async answer(questions, tools) {
      const tagger = await tools.tagger();
      return questions.map(({ text }) => ({ tokens: tagger.tag(text) }));
    },
  },
};

export type ActionName = 'classify' | 'sentences' | 'opinions' | 'explain' | 'tag';
export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

/** Whether a JSON object asks about a part of a text. A `null` asks nothing. */
export function namesPart(value: Record<string, unknown>): boolean {
  return (value.start ?? value.end ?? value.target ?? null) !== null;
}

export function readQuestion(value: unknown, action: ActionName): Question {
  const message = readMessage(value);
  if (!isRecord(value) || !namesPart(value)) return message;
  if (action !== 'classify') throw new DataError('only /classify takes "start", "end" and "target"');
  const { target = null, ...rest } = value;
  if (target === null) return { ...message, ...readPlace(message.text, value, 'phrase') };
  if (namesPart(rest)) throw new DataError('give "start" and "end" for a phrase, or "target", but not both');
  if (typeof target === 'string') {
    if (isTarget(target)) return { ...message, target };
    throw new DataError(`"target" must be a word or phrase of at most ${LONGEST_TARGET} characters`);
  }
  if (!isRecord(target))
    throw new DataError(`"target" must be a string or { "start", "end" }, not ${describeJson(target)}`);
  return { ...message, target: readPlace(message.text, target, 'target') };
}

function readPlace(text: string, value: object, noun: string): Place {
  const { start, end } = value as Place;
  try {
    checkPlace(text, start, end, noun);
  } catch (cause) {
    throw new DataError((cause as Error).message, { cause });
  }
  return { start, end };
}

/** Whole texts go to the model together, which is quicker for some recipes. */
function classify(questions: Question[], model: Model): object[] {
  const wholes = questions.filter(({ start, target }) => start === undefined && target === undefined);
  const results = model.classifyMany(wholes.map(({ text }) => text));
  let next = 0;
  return questions.map(({ text, start, end, target }) => {
    if (typeof target === 'string') return new Target(target).judge(model, text) ?? NO_MENTION;
    if (target !== undefined) return model.classifyTarget(text, target.start, target.end);
    return start === undefined ? results[next++] : model.classifyPhrase(text, start, end as number);
  });
}
