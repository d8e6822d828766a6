import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasData, messages } from '../../models/build/data.js';
import { tagged } from '../../models/build/tagger/index.js';
import type { Example } from '../../src/base/labels.js';
import { Random } from '../../src/base/random.js';
import type { TaggedSentence } from '../../src/train/index.js';
import { runCommand } from '../commands.js';
import { sentiwasm, sentiwasmTrain } from '../packages.js';
import type { Context, Table, Target } from '../suite.js';
import { timeJobs } from '../timing.js';
import { trainingExamples } from '../workload.js';

const PYTHON = process.env.PYTHON ?? 'python3';
const SMALL_ROWS = 2000;
const SENTIKLUE = 'train sentiklue';
const ADAPT = 'adapt default';

type Job = [name: string, rows: readonly unknown[], job: () => Promise<unknown>];

function scikitLearnSeconds(examples: readonly Example[], scratch: string): number | undefined {
  if (spawnSync(PYTHON, ['-c', 'import sklearn']).status !== 0) return undefined;
  const file = join(scratch, 'examples.json');
  writeFileSync(file, JSON.stringify(examples));
  return Number(runCommand(PYTHON, ['bench/probes/scikit_learn.py', file]));
}

/** Oct27, or else the examples as the shipped tagger tags them. */
async function taggedSentences(examples: readonly Example[]): Promise<TaggedSentence[]> {
  if (hasData) return tagged('oct27.conll');
  const tagger = await (await sentiwasm()).loadTagger();
  return examples.map(({ text }) => text.split(' ')).map((tokens) => ({ tokens, tags: tagger.tagTokens(tokens) }));
}

async function jobsOn(all: Example[], full: boolean): Promise<Job[]> {
  const { train, trainTagger, tune, crossValidate } = await sentiwasmTrain();
  const from = await (await sentiwasm()).load();
  const few = all.slice(0, SMALL_ROWS);
  const some = full ? all : few;
  const foreign = hasData
    ? new Random(1).shuffle(messages('messages/financial-tweets/train')).slice(0, SMALL_ROWS)
    : few;
  const sentences = await taggedSentences(few);
  return [
    [SENTIKLUE, all, () => train(all, { recipe: 'sentiklue' })],
    ['train sentistorm', some, () => train(some, { recipe: 'sentistorm' })],
    ['train default', some, () => train(some)],
    [ADAPT, foreign, () => train(foreign, { from })],
    ['trainTagger', sentences, () => trainTagger(sentences)],
    ['crossValidate sentiklue, 5 folds', some, () => crossValidate(some, { recipe: 'sentiklue', folds: 5 })],
    ['tune sentiklue, 3 folds', some, () => tune(some, { recipe: 'sentiklue', folds: 3, workers: 1 })],
  ];
}

export async function run({ scratch, full }: Context): Promise<Table[]> {
  const examples = trainingExamples();
  const jobs = await jobsOn(examples, full);
  const theirs = scikitLearnSeconds(examples, scratch);
  const seconds = await timeJobs(Object.fromEntries(jobs.map(([name, , job]) => [name, job])));
  const rowOf = (job: string, { length }: readonly unknown[], time: number) => ({
    job,
    rows: length.toLocaleString('en'),
    seconds: time,
  });
  const rows = jobs.map(([name, items]) => rowOf(name, items, seconds[name]));
  const targets: Target[] = [{ name: 'adapting to 2,000 rows, s', value: seconds[ADAPT], most: 10 }];
  const notes = ['Each job runs once, so its time includes warming up.'];
  if (theirs === undefined) {
    notes.push(`Left out: scikit-learn, which \`${PYTHON}\` cannot import. Set PYTHON to an interpreter that can.`);
  } else {
    rows.splice(1, 0, rowOf('scikit-learn: words, bigrams, logistic regression', examples, theirs));
    targets.push({ name: 'training time, sentiklue / scikit-learn', value: seconds[SENTIKLUE] / theirs, most: 1 });
  }
  return [{ title: 'Training, one thread', rows, notes, targets }];
}
