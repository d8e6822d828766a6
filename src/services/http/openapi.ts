/** The server's OpenAPI 3.1 document, made from the tables that its routes are made from. */
import manifest from '../../../package.json' with { type: 'json' };
import { LABELS } from '../../base/labels.js';
import { TAGS } from '../../tagger/tags.js';
import { ACTION_NAMES, ACTIONS, type ActionName } from './actions.js';
import { LINES_TYPES } from './payloads.js';

/** A GET route. */
export interface Page {
  summary: string;
  /** By default, JSON. */
  type?: string;
  schema?: string;
}

const STRING = { type: 'string' };
const NULL = { type: 'null' };
const NUMBER = { type: 'number' };
const INDEX = { type: 'integer', minimum: 0, description: 'A UTF-16 index into the text; an end is exclusive.' };
const ID = { type: ['string', 'number', 'boolean', 'null'], description: "The sender's own; it comes back." };

const PLACE = { start: INDEX, end: INDEX };
const TOKEN = { text: STRING, ...PLACE };
const RESULT = {
  label: { enum: LABELS },
  score: { ...NUMBER, description: 'P(positive) - P(negative), from -1 to 1.' },
  probabilities: named('Probabilities'),
  english: { type: 'boolean', description: 'False for a text in another language.' },
};

const SCHEMAS = {
  Message: { oneOf: [STRING, record({ text: STRING }, { id: ID })] },
  Question: {
    description:
      'With start and end it asks about that phrase, and with target about that thing, by its name or its place.',
    oneOf: [STRING, record({ text: STRING }, { id: ID, ...PLACE, target: { oneOf: [STRING, record(PLACE)] } })],
  },
  Probabilities: record(Object.fromEntries(LABELS.map((label) => [label, NUMBER]))),
  Part: record({ ...TOKEN, ...RESULT }),
  Answer: {
    description: 'For a target that was named, it has the mention that was judged, or nulls if there is none.',
    oneOf: [
      record(RESULT, { id: ID, ...TOKEN }),
      record({ label: NULL, score: NULL, probabilities: NULL, english: NULL }, { id: ID }),
    ],
  },
  Sentences: record({ sentences: listOf(named('Part')) }, { id: ID }),
  Opinions: record({ opinions: listOf(named('Part')) }, { id: ID }),
  Explanation: record({ ...RESULT, tokens: listOf(record({ ...TOKEN, weight: NUMBER })) }, { id: ID }),
  Tags: record({ tokens: listOf(record({ ...TOKEN, tag: { enum: TAGS } })) }, { id: ID }),
  Health: record({ status: { const: 'ok' }, model: STRING, recipe: STRING, workers: { type: 'integer' } }),
  Error: record({ error: STRING }, { line: { type: 'integer', description: 'In JSON Lines, counted from 1.' } }),
};

const FAULTS = {
  400: 'Bad JSON or UTF-8, or a message of the wrong shape',
  413: 'A body, a batch or a text over its limit',
  415: 'Another content type, or a compressed body',
  503: 'Too much work in progress: try again after the seconds in Retry-After',
};

export function openApiDocument(pages: Record<string, Page>): object {
  const posts = ACTION_NAMES.map((name) => [`/${name}`, { post: operationOf(name) }]);
  const gets = Object.entries(pages).map(([url, { summary, type = 'application/json', schema }]) => {
    const answer = { description: summary, content: { [type]: { schema: schema ? named(schema) : {} } } };
    return [url, { get: { operationId: url.replace(/^\/|\.json$/g, ''), summary, responses: { 200: answer } } }];
  });
  return {
    openapi: '3.1.0',
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    paths: Object.fromEntries([...posts, ...gets]),
    components: { schemas: SCHEMAS },
  };
}

function operationOf(name: ActionName): object {
  const { summary, schema } = ACTIONS[name];
  const [message, answer] = [named(name === 'classify' ? 'Question' : 'Message'), named(schema)];
  const faults = Object.entries(FAULTS).map(([status, description]) => [
    status,
    { description, content: { 'application/json': { schema: named('Error') } } },
  ]);
  return {
    operationId: name,
    summary,
    description: 'The answer has the shape of the body. For JSON Lines, each schema is that of one line.',
    requestBody: {
      required: true,
      content: { ...shapesOf(message, 'texts', message), 'text/plain': { schema: STRING } },
    },
    responses: {
      200: { description: summary, content: shapesOf(answer, 'results', { oneOf: [answer, named('Error')] }) },
      ...Object.fromEntries(faults),
    },
  };
}

/** One item, a list, a list under a name, or lines. */
function shapesOf(item: object, listName: string, line: object): object {
  return {
    'application/json': { schema: { anyOf: [item, listOf(item), record({ [listName]: listOf(item) })] } },
    [LINES_TYPES[0]]: { schema: line },
  };
}

function named(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

function listOf(items: object): object {
  return { type: 'array', items };
}

function record(required: object, optional: object = {}): object {
  return { type: 'object', required: Object.keys(required), properties: { ...optional, ...required } };
}
