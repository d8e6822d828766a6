import { describe, expect, it } from 'vitest';
import { load } from '../../src/index.js';
import { ablate, crossValidate, evaluate, heatMap, tune } from '../../src/train/index.js';
import { coarseGrid, fineGrid } from '../../src/train/search/grid.js';
import { arbitraryCorpus, corpus, phraseCorpus } from './corpus.js';

const examples = corpus(240, { noise: 0.2 });

describe('evaluate', () => {
  it('counts what classify and classifyPhrase answer', async () => {
    const model = await load('sentiklue');
    const text = 'I love the screen but I hate the battery';
    const { confusion, count } = evaluate(model, [
      { text: 'I love it', label: 'negative' },
      { text: '', label: 'neutral' },
      { text, label: 'positive', start: 2, end: 6 },
      { text, label: 'negative', start: 24, end: 28 },
    ]);
    expect(count).toBe(4);
    expect(confusion).toEqual({
      positive: { positive: 1, neutral: 0, negative: 0 },
      neutral: { positive: 0, neutral: 1, negative: 0 },
      negative: { positive: 1, neutral: 0, negative: 1 },
    });
  });

  it('says so when the model was not awaited', () => {
    expect(() => evaluate(Promise.resolve(), examples)).toThrow('await it');
  });
});

describe('crossValidate', () => {
  it('scores every example once, and reports progress', async () => {
    const done = [];
    const result = await crossValidate(examples, {
      recipe: 'sentiklue',
      folds: 3,
      onProgress: (progress) => done.push(progress.done),
    });
    expect(done).toEqual([0, 1, 2, 3]);
    expect(result.folds.map(({ count }) => count)).toEqual([80, 80, 80]);
    expect(result.accuracy).toBeGreaterThan(0.75);
  });

  it.each(['sentiklue', 'sentistorm'])(
    'gives %s no better than chance on repeated texts with arbitrary labels',
    async (recipe) => {
      const repeated = Array(6).fill(arbitraryCorpus(120)).flat();
      expect((await crossValidate(repeated, { recipe, folds: 3, cost: 100 })).macroRecall).toBeLessThan(0.45);
    },
  );

  it('scores the phrases when there are both kinds', async () => {
    expect((await crossValidate([...examples, ...phraseCorpus(90)], { recipe: 'sentiklue', folds: 2 })).count).toBe(90);
  });
});

describe('tune', () => {
  it('scores a point as cross-validation does, on any number of threads', async () => {
    const options = { recipe: 'sentistorm', folds: 2 };
    const grid = { costs: [1, 16], gammas: [2 ** -4, 2 ** -2] };
    const tuning = await tune(examples, { ...options, ...grid, workers: 2 });
    const { cost, gamma, score } = tuning.best;
    expect(tuning.points.map(({ stage }) => stage)).toEqual([...Array(4).fill('coarse'), ...Array(9).fill('fine')]);
    expect(score).toBe(Math.max(...tuning.points.map((point) => point.score)));
    expect(score).toBe((await crossValidate(examples, { ...options, cost, gamma })).fPosNeg);
    expect((await tune(examples, { ...options, ...grid, workers: 1, fine: false })).points).toEqual(
      tuning.points.slice(0, 4),
    );

    const svg = heatMap(tuning);
    expect(svg.match(/<rect x=/g)).toHaveLength(13);
    expect(svg).toContain(`>${(100 * score).toFixed(1)}</text>`);
  });

  it('searches only the cost of a linear learner, on a subsample', async () => {
    const progress = [];
    const options = { costs: [1e-4, 1], fine: false, folds: 2, subsample: 120, workers: 1 };
    const tuning = await tune(examples, { ...options, onProgress: (step) => progress.push(step) });
    expect(tuning).toMatchObject({ recipe: 'sentiklue', rows: 120, best: { cost: 1 } });
    expect(progress.at(-1)).toEqual({ stage: 'coarse', done: 4, total: 4 });
    expect(heatMap(tuning)).not.toMatch(/NaN|undefined|γ/);
  });

  it('searches with the learner that training on all the examples would use', async () => {
    const search = { costs: [0.02], fine: false, folds: 2, subsample: 200, workers: 1 };
    const many = corpus(2000, { noise: 0.3 });
    const [byDefault, l1, l2] = await Promise.all(
      [undefined, 'l1', 'l2'].map((penalty) => tune(many, { ...search, penalty })),
    );
    expect(byDefault).toEqual(l1);
    expect(byDefault).not.toEqual(l2);
  });

  it("refines the thesis's best coarse point by single powers of two", () => {
    expect(fineGrid(coarseGrid('rbf-svm', {}), { cost: 2 ** 11, gamma: 2 ** -15 })).toEqual({
      costs: [2 ** 10, 2 ** 11, 2 ** 12],
      gammas: [2 ** -16, 2 ** -15, 2 ** -14],
    });
  });

  it('refuses the default recipe', async () => {
    await expect(tune(examples, { recipe: 'default' })).rejects.toThrow('needs the recipe sentistorm or sentiklue');
  });
});

describe('ablate', () => {
  const options = { recipe: 'sentistorm', learner: 'maxent', cost: 4, shippedLexica: false };

  it('finds the one group that carries the signal', async () => {
    const { rows } = await ablate(examples, { ...options, test: corpus(80, { seed: 2 }) });
    expect(rows[0]).toMatchObject({ name: 'all', change: { test: 0 } });
    expect(rows.map(({ name }) => name)).toContain('class-weights');
    expect(rows.filter(({ change }) => change.test < -0.3).map(({ name }) => name)).toEqual(['tfidf']);
  });

  it('cross-validates chosen groups and variants', async () => {
    const { rows } = await ablate(examples, {
      ...options,
      folds: 2,
      groups: ['pos'],
      penalty: 'l2',
      variants: { rbf: { learner: 'rbf-svm' } },
    });
    expect(rows.map(({ name, scores }) => [name, scores['cross-validation'].count])).toEqual([
      ['all', 240],
      ['pos', 240],
      ['rbf', 240],
    ]);
  });

  it('names the groups when one is unknown', async () => {
    await expect(ablate(examples, { ...options, groups: ['colour'] })).rejects.toThrow(
      /"groups" names "colour", which is none of: .*tfidf/,
    );
  });
});
