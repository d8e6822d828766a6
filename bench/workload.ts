import { basename } from 'node:path';
import { hasData, messages } from '../models/build/data.js';
import { DataError, UsageError } from '../src/base/errors.js';
import type { Example } from '../src/base/labels.js';
import { Random } from '../src/base/random.js';
import { openInput } from '../src/cli/io/input.js';
import { ExampleReader } from '../src/records/examples.js';
import { describeFault, parseBlock } from '../src/records/index.js';
import { madeUpExamples, madeUpMessages } from './made-up.js';
import type { Options, Workload } from './suite.js';

export const HEADLINE_SET = 'messages/semeval2017/test';

/** Tweets that no shipped model was trained on, whether with labels or without. */
export const UNSEEN_TWEETS = [
  HEADLINE_SET,
  'messages/semeval2013/test',
  'messages/semeval2014/test-twitter2014',
  'evaluation-only/brands',
  'evaluation-only/mozetic',
  'evaluation-only/tweets-2009',
];

const SEED = 1;
const MADE_UP_TEXTS = 40_000;
const FEWEST_TEXTS = 100;
const MOST_TEXTS = 200_000;
/** As many as SemEval-2013's training and development sets hold. */
const TRAINING_ROWS = 11_338;

function distinctShuffled(texts: readonly string[]): string[] {
  return new Random(SEED).shuffle([...new Set(texts)].filter((text) => text.trim() !== ''));
}

function refuse(fault: string): never {
  throw new DataError(fault);
}

async function readTexts(file: string, column?: string): Promise<string[]> {
  const { layout, blocks } = await openInput(file, { column, phrases: false });
  const texts: string[] = [];
  for await (const block of blocks) {
    const { rows, faults } = parseBlock(block, layout);
    if (faults.length > 0) refuse(describeFault(layout.name, faults[0]));
    for (const { text } of rows) texts.push(text);
    if (texts.length >= MOST_TEXTS) break;
  }
  return texts.slice(0, MOST_TEXTS);
}

async function fileWorkload(file: string, { column, labelColumn }: Options): Promise<Workload> {
  const texts = distinctShuffled(await readTexts(file, column));
  if (texts.length < FEWEST_TEXTS) refuse(`${file} has ${texts.length} distinct texts; timing needs ${FEWEST_TEXTS}`);
  if (labelColumn === undefined) return { origin: 'file', texts };
  const reader = new ExampleReader(refuse);
  await reader.read(await openInput(file, { column, labelColumn, labelled: true, phrases: false }));
  return { origin: 'file', texts, scored: { name: basename(file), examples: reader.finish().slice(0, MOST_TEXTS) } };
}

/** The user's file, or else the corpora, or else made-up texts. */
export async function readWorkload(options: Options): Promise<Workload> {
  if (options.file !== undefined) return fileWorkload(options.file, options);
  if (options.column ?? options.labelColumn) throw new UsageError('--column and --label-column need --file');
  if (!hasData) return { origin: 'made-up', texts: distinctShuffled(madeUpMessages(MADE_UP_TEXTS, SEED)) };
  const texts = distinctShuffled(messages(...UNSEEN_TWEETS).map(({ text }) => text));
  return { origin: 'corpus', texts, scored: { name: 'SemEval-2017 test', examples: messages(HEADLINE_SET) } };
}

/** Exactly `count` texts: the given ones, and made-up ones if they are too few. */
export function toppedUp(texts: readonly string[], count: number): string[] {
  return [...texts.slice(0, count), ...madeUpMessages(Math.max(count - texts.length, 0), SEED + 1)];
}

export function trainingExamples(): Example[] {
  if (!hasData) return madeUpExamples(TRAINING_ROWS, SEED + 2);
  return messages('messages/semeval2013/train', 'messages/semeval2013/dev');
}
