/** `sentistorm` from text to label, against native LIBSVM's prediction alone on the same model. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../../src/index.js';
import { MAX_SEGMENT_TOKENS } from '../../src/text/segments.js';
import { tokenize } from '../../src/text/tokenize.js';
import { openClassifier } from '../classifiers.js';
import { isInstalled, runCommand } from '../commands.js';
import { sentiwasm, sentiwasmTrain } from '../packages.js';
import type { Context, Table } from '../suite.js';
import { batches, race, timeJobs } from '../timing.js';

const TITLE = 'The RBF support vector machine, one thread';
const LIBSVM = 'svm-predict (native), features given';
const BATCHED = 'sentistorm classifyMany';
const BATCH_SIZE = 100;
const OUR_TEXTS = 20_000;
const LIBSVM_TEXTS = 1000;

function isOneRow(text: string): boolean {
  const { length } = tokenize(text);
  return length > 0 && length <= MAX_SEGMENT_TOKENS;
}

async function libsvmRate(model: Model, texts: readonly string[], scratch: string): Promise<number> {
  const { exportFeatures, exportLibsvmModel } = await sentiwasmTrain();
  const [modelFile, rows, noRows, output] = ['model', 'rows', 'no-rows', 'output'].map((name) => join(scratch, name));
  writeFileSync(modelFile, await exportLibsvmModel(model));
  writeFileSync(
    rows,
    await exportFeatures(
      model,
      texts.map((text) => ({ text, label: 'neutral' })),
    ),
  );
  writeFileSync(noRows, '');
  const job = (input: string) => () => runCommand('svm-predict', ['-q', input, modelFile, output]);
  const { all, none } = await timeJobs({ all: job(rows), none: job(noRows) }, 3);
  return texts.length / (all - none);
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const sample = texts.slice(0, OUR_TEXTS);
  const model = await (await sentiwasm()).load('sentistorm');
  const batched = { name: BATCHED, run: (batch: string[]) => model.classifyMany(batch) };
  const rates: Record<string, number> = {
    'sentistorm classify': race([await openClassifier('sentistorm')], sample).sentistorm,
    ...race([batched], batches(sample, BATCH_SIZE), { size: (batch) => batch.length }),
  };
  const toRows = () => Object.entries(rates).map(([predictor, rate]) => ({ predictor, 'messages/s': rate }));
  if (!isInstalled('svm-predict')) {
    return [{ title: TITLE, rows: toRows(), notes: ['Left out: LIBSVM, since no `svm-predict` is on the PATH.'] }];
  }
  rates[LIBSVM] = await libsvmRate(model, sample.slice(-LIBSVM_TEXTS).filter(isOneRow), scratch);
  const targets = ['sentistorm classify', BATCHED].map((name) => ({
    name: `${name} / native LIBSVM`,
    value: rates[name] / rates[LIBSVM],
    least: 35,
    aim: 50,
  }));
  const notes = ['LIBSVM runs the exported shipped model, and the time that it takes to load it is subtracted.'];
  return [{ title: TITLE, rows: toRows(), notes, targets }];
}
