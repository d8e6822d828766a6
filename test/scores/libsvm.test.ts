/** Our RBF kernel against LIBSVM's, on the shipped model and the SemEval-2013 test. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { messages } from '../../models/build/data.js';
import { load } from '../../src/index.js';
import { instantiateLibsvm } from '../../src/platform/libsvm.js';
import { createClassifier } from '../../src/recipes/classifier/index.js';
import { Extractor } from '../../src/recipes/sentistorm/extractor.js';
import { scan } from '../../src/text/tokens.js';
import { exportFeatures, exportLibsvmModel } from '../../src/train/export/index.js';

/** libsvm-wasm reads only below the working folder. */
const FOLDER = '.cache/libsvm-test';
const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];
const TOLERANCE = 1e-3;

const tweets = messages('messages/semeval2013/test');
const model = await load('sentistorm');
const modelText = await exportLibsvmModel(model);
const rowsText = await exportFeatures(model, tweets);

const scorer = model.file.section('scorer');
const extractor = await Extractor.open(scorer);
const classifier = await createClassifier(scorer.section('classifier'), extractor.shape);
const decisions = tweets.map(({ text }) => {
  const tokens = scan(text);
  extractor.extract(tokens, 0, tokens.count, classifier.row);
  classifier.score(new Float64Array(3));
  return [...classifier.decisions];
});

mkdirSync(FOLDER, { recursive: true });
afterAll(() => rmSync(FOLDER, { recursive: true }));

function save(name, text) {
  writeFileSync(`${FOLDER}/${name}`, text);
  return `${FOLDER}/${name}`;
}

function vote(values) {
  const votes = [0, 0, 0];
  for (const [pair, classes] of PAIRS.entries()) votes[classes[values[pair] > 0 ? 0 : 1]]++;
  return votes.indexOf(Math.max(...votes));
}

/** LIBSVM prints decision values only for regression, so one pair of classes is put to it as a regression model. */
function asRegression(pair) {
  const [head, body] = modelText.trim().split('\nSV\n');
  const field = (name) => head.match(new RegExp(`^${name} (.*)$`, 'm'))[1].split(' ');
  const lines = body.split('\n');
  const byClass = field('nr_sv').map((size) => lines.splice(0, Number(size)));
  const [first, second] = PAIRS[pair];
  const withCoefficient = (slot) => (line) => line.replace(/^(\S+) (\S+)/, `$${slot + 1}`);
  const vectors = [...byClass[first].map(withCoefficient(second - 1)), ...byClass[second].map(withCoefficient(first))];
  const settings = `svm_type epsilon_svr\nkernel_type rbf\ngamma ${field('gamma')}\nnr_class 2`;
  return `${settings}\ntotal_sv ${vectors.length}\nrho ${field('rho')[pair]}\nSV\n${vectors.join('\n')}\n`;
}

function svmPredict(text) {
  const output = `${FOLDER}/predictions`;
  execFileSync('svm-predict', ['-q', save('rows', rowsText), save('model', text), output]);
  return readFileSync(output, 'utf8').trim().split('\n').map(Number);
}

test('svm-predict gives the same vote for all 3,813 tweets', () => {
  expect(decisions).toHaveLength(3813);
  expect(decisions.map(vote)).toEqual(svmPredict(modelText));
});

test.each([0, 1, 2])('svm-predict gives the same decision values for pair %i', (pair) => {
  const theirs = svmPredict(asRegression(pair));
  const largest = Math.max(...decisions.map((values, row) => Math.abs(values[pair] - theirs[row])));
  console.log(`pair ${pair}: the largest difference is ${largest}`);
  expect(largest).toBeLessThan(TOLERANCE);
  expect(decisions.map((values) => values[pair] > 0)).toEqual(theirs.map((value) => value > 0));
});

/** Its predictor takes only dense rows, a few a second, so it is given a sample. */
async function libsvmWasmPredict(text, sample) {
  const libsvm = await instantiateLibsvm();
  const path = save('model', text);
  const name = libsvm._malloc(path.length + 1);
  libsvm.stringToUTF8(path, name, path.length + 1);
  const loaded = libsvm._load_model(name);
  const width = extractor.shape.denseCount + extractor.shape.sparseCount;
  const address = libsvm._malloc(8 * width);
  const lines = rowsText.split('\n');
  return sample.map((row) => {
    const dense = libsvm.HEAPF64.subarray(address / 8, address / 8 + width).fill(0);
    for (const [, index, value] of lines[row].matchAll(/(\d+):(\S+)/g)) dense[index - 1] = Number(value);
    return libsvm._predict_one(loaded, address, width);
  });
}

test('libsvm-wasm agrees on the tweets that lie nearest to a boundary', async () => {
  for (const pair of PAIRS.keys()) {
    const margin = (row) => Math.abs(decisions[row][pair]);
    const nearest = [...decisions.keys()].sort((one, other) => margin(one) - margin(other)).slice(0, 4);
    expect(await libsvmWasmPredict(modelText, nearest)).toEqual(nearest.map((row) => vote(decisions[row])));
    for (const [rank, value] of (await libsvmWasmPredict(asRegression(pair), nearest)).entries()) {
      expect(Math.abs(value - decisions[nearest[rank]][pair])).toBeLessThan(TOLERANCE);
    }
  }
});
