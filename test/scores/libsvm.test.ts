import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasData, messages } from '../../models/build/data.js';
import { load } from '../../src/index.js';
import { createClassifier } from '../../src/recipes/classifier/index.js';
import { exportFeatures, exportLibsvmModel } from '../../src/train/index.js';
import { readRow } from '../../src/train/rows.js';
import { extractFeatures } from '../../src/train/sentistorm/index.js';

const TOLERANCE = 1e-3;

/** LIBSVM's rule: a tie goes to the first class. */
function vote([first, second, third]) {
  const votes = [0, 0, 0];
  votes[first > 0 ? 0 : 1]++;
  votes[second > 0 ? 0 : 2]++;
  votes[third > 0 ? 1 : 2]++;
  return votes.indexOf(Math.max(...votes));
}

/** `svm-predict` prints decision values only for regression, so this writes one pair of classes as such a model. */
function pairAsRegression(modelFile, pair) {
  const [header, body] = modelFile.split('\nSV\n');
  const field = (name) => header.match(new RegExp(`^${name} (.*)`, 'm'))[1].split(' ');
  const lines = body.trim().split('\n');
  const byClass = field('nr_sv').map((count) => lines.splice(0, Number(count)).map((line) => line.split(' ')));
  const [first, second] = [
    [0, 1],
    [0, 2],
    [1, 2],
  ][pair];
  const vectors = [
    [first, second - 1],
    [second, first],
  ]
    .flatMap(([label, slot]) => byClass[label].map((fields) => [fields[slot], ...fields.slice(2)]))
    .filter(([coefficient]) => Number(coefficient) !== 0);
  const settings = [`gamma ${field('gamma')}`, 'nr_class 2', `total_sv ${vectors.length}`, `rho ${field('rho')[pair]}`];
  return [
    'svm_type epsilon_svr',
    'kernel_type rbf',
    ...settings,
    'SV',
    ...vectors.map((fields) => fields.join(' ')),
    '',
  ].join('\n');
}

describe.skipIf(!hasData)("the shipped sentistorm model, against LIBSVM's svm-predict on the SemEval-2013 test", () => {
  let folder = '';
  let modelFile = '';
  const decisions = [];

  function svmPredict(model) {
    const [data, modelPath, out] = ['data', 'model', 'out'].map((name) => join(folder, name));
    writeFileSync(modelPath, model);
    execFileSync('svm-predict', ['-q', data, modelPath, out]);
    return readFileSync(out, 'utf8').trim().split('\n').map(Number);
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'sentiwasm-'));
    const model = await load('sentistorm');
    const examples = messages('messages/semeval2013/test');
    modelFile = await exportLibsvmModel(model);
    writeFileSync(join(folder, 'data'), await exportFeatures(model, examples));
    const { rows, classifier: parts } = await extractFeatures(model.file.section('scorer'), examples);
    const classifier = await createClassifier(parts, rows);
    for (let row = 0; row < rows.count; row++) {
      readRow(rows, row, classifier.row);
      classifier.score(new Float64Array(3));
      decisions.push([...classifier.decisions]);
    }
  });

  afterAll(() => rmSync(folder, { recursive: true }));

  it('casts the same vote for all 3,813 tweets', () => {
    expect(decisions).toHaveLength(3813);
    expect(decisions.map(vote)).toEqual(svmPredict(modelFile));
  });

  it.each([0, 1, 2])('has the same decision values for pair %i', (pair) => {
    const theirs = svmPredict(pairAsRegression(modelFile, pair));
    const largestGap = Math.max(...decisions.map((ours, row) => Math.abs(ours[pair] - theirs[row])));
    console.info(`pair ${pair}: decision values differ by at most ${largestGap}`);
    expect(largestGap).toBeLessThan(TOLERANCE);
  });
});
