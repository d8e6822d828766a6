import { describe, expect, it } from 'vitest';
import { exportFeatures, exportLibsvmModel, train } from '../../src/train/index.js';
import { corpus, phraseCorpus } from './corpus.js';

function parseLine(line) {
  const fields = line.split(' ');
  const entries = fields.filter((field) => field.includes(':')).map((field) => field.split(':').map(Number));
  return { head: fields.slice(0, fields.length - entries.length).map(Number), features: new Map(entries) };
}

const parseLines = (text) => text.trim().split('\n').map(parseLine);

/** The decision values of a two-class model file. */
function decisions(modelFile, dataFile) {
  const [header, vectors] = modelFile.split('\nSV\n');
  const field = (name) => Number(header.match(new RegExp(`^${name} (.*)`, 'm'))[1]);
  return parseLines(dataFile).map(({ features: row }) =>
    parseLines(vectors).reduce((sum, { head, features }) => {
      const indices = [...new Set([...row.keys(), ...features.keys()])];
      const distance = indices.reduce(
        (total, index) => total + ((row.get(index) ?? 0) - (features.get(index) ?? 0)) ** 2,
        0,
      );
      return sum + head[0] * Math.exp(-field('gamma') * distance);
    }, -field('rho')),
  );
}

const polar = (examples) => examples.filter(({ label }) => label !== 'neutral');

describe('export', () => {
  it.each([
    ['sentistorm', false],
    ['sentiklue', false],
    ['sentiklue', true],
  ])('gives files that decide as the %s model does (phrases: %s)', async (recipe, phrases) => {
    const [training, test] = [1, 2].map((seed) =>
      polar(phrases ? phraseCorpus(80, seed) : corpus(80, { seed, noise: 0.3 })),
    );
    const model = await train(training, { recipe, learner: 'rbf-svm', calibration: 'temperature' });
    const modelFile = await exportLibsvmModel(model, { phrases });
    expect(modelFile).toMatch(/^svm_type c_svc\nkernel_type rbf\ngamma \S+\nnr_class 2\n.*\nlabel 0 2\n/s);
    // The log odds are the decision value times a constant.
    const ratios = decisions(modelFile, await exportFeatures(model, test)).map((decision, index) => {
      const { text, start = 0, end = text.length } = test[index];
      const { positive, negative } = model.classifyPhrase(text, start, end).probabilities;
      return Math.log(positive / negative) / decision;
    });
    expect(ratios[0]).toBeGreaterThan(0);
    expect(ratios).toEqual(ratios.map(() => expect.closeTo(ratios[0], 5)));
  });

  it("writes a linear model's features, with rising indices, but no model file", async () => {
    const examples = corpus(40);
    const model = await train(examples, { recipe: 'sentiklue' });
    const rows = parseLines(await exportFeatures(model, examples.slice(0, 3)));
    expect(rows.map(({ head }) => head)).toEqual([[0], [1], [2]]);
    for (const { features } of rows) expect([...features.keys()]).toEqual([...features.keys()].sort((a, b) => a - b));
    await expect(exportLibsvmModel(model)).rejects.toThrow('only a model of the rbf-svm learner');
    await expect(exportFeatures(model, [examples[0], { text: ' ', label: 'neutral' }])).rejects.toThrow('examples[1]');
  });
});
