import { describe, expect, it } from 'vitest';
import { RECIPES } from '../../src/base/shipped.js';
import { DataError, load, UsageError } from '../../src/index.js';
import { evaluate, LEARNERS, train } from '../../src/train/index.js';
import { arbitraryCorpus, corpus, phraseCorpus } from './corpus.js';

const examples = corpus(240);
const unseen = corpus(80, { seed: 2 });

describe.each(['sentistorm', 'sentiklue', 'default'])('train with the %s recipe', (recipe) => {
  it('learns, and gives the same bytes for the same data and seed', async () => {
    const model = await train(examples, { recipe, seed: 5 });
    expect(model.info).toMatchObject({ recipe, labels: ['positive', 'neutral', 'negative'], provenance: { seed: 5 } });
    expect(evaluate(await load(model.toBytes()), unseen).accuracy).toBeGreaterThan(0.95);
    const again = await train(examples.values(), { recipe, seed: 5 });
    expect(Buffer.compare(again.toBytes(), model.toBytes())).toBe(0);
  });

  it('gives no probability to a class that the data lacked', async () => {
    const model = await train(
      examples.filter(({ label }) => label !== 'neutral'),
      { recipe },
    );
    expect(model.info.labels).toEqual(['positive', 'negative']);
    expect(
      model.classifyMany(unseen.map(({ text }) => text)).map(({ probabilities }) => probabilities.neutral),
    ).toEqual(unseen.map(() => 0));
  });

  it('learns past a class of two rows, repeats, blank texts and a long one', async () => {
    const awkward = [
      ...examples.filter(({ label }) => label !== 'negative'),
      ...examples.filter(({ label }) => label === 'negative').slice(0, 2),
      ...Array(30).fill(examples[0]),
      { text: '', label: 'positive' },
      { text: ' \n', label: 'negative' },
      { text: 'The office is dunt today. '.repeat(100), label: 'neutral' },
    ];
    const { classes } = evaluate(await train(awkward, { recipe }), unseen);
    expect(Math.min(classes.positive.recall, classes.neutral.recall)).toBeGreaterThan(0.7);
  });

  it('learns a handful of examples', async () => {
    const few = [
      { text: 'I love this, it is great', label: 'positive' },
      { text: 'what a wonderful day :)', label: 'positive' },
      { text: 'I hate this, it is awful', label: 'negative' },
      { text: 'what a terrible day :(', label: 'negative' },
      { text: 'the bus leaves at noon', label: 'neutral' },
      { text: 'the meeting is on Monday', label: 'neutral' },
    ];
    expect(evaluate(await train(few, { recipe }), few).accuracy).toBe(1);
  });

  it('reports each stage from its start to its end, and learns the same', async () => {
    const stages = new Map();
    const onProgress = ({ stage, done, total }) => stages.set(stage, [...(stages.get(stage) ?? []), done / total]);
    const model = await train(examples, { recipe, onProgress });
    expect([...stages.keys()].slice(-2)).toEqual(['calibration', 'learning']);
    for (const shares of stages.values()) expect([shares[0], shares.at(-1), Math.max(...shares)]).toEqual([0, 1, 1]);
    expect(Buffer.compare(model.toBytes(), (await train(examples, { recipe })).toBytes())).toBe(0);
  });

  it.each([
    ['repeated', Array(6).fill(arbitraryCorpus(300)).flat()],
    ['few', arbitraryCorpus(150)],
  ])('is not sure of itself after %s texts with arbitrary labels', async (_, arbitrary) => {
    const { calibration } = evaluate(await train(arbitrary, { recipe }), arbitraryCorpus(900, 2));
    expect(calibration.error).toBeLessThan(0.1);
  });

  it('learns phrases beside messages', async () => {
    const model = await train([...examples, ...phraseCorpus(240, 3)], { recipe });
    expect(evaluate(model, phraseCorpus(80, 2)).accuracy).toBeGreaterThan(0.9);
  });
});

describe.each(['sentistorm', 'sentiklue'])('the %s recipe', (recipe) => {
  it('learns from phrases alone', async () => {
    expect(evaluate(await train(phraseCorpus(240), { recipe }), phraseCorpus(80, 2)).accuracy).toBeGreaterThan(0.9);
  });

  it.each(LEARNERS)('runs with %s', async (learner) => {
    const model = await train(examples, { recipe, learner });
    expect(model.info.provenance.settings.learner).toBe(learner);
    expect(evaluate(model, unseen).accuracy).toBeGreaterThan(0.9);
  });
});

describe.each(['default', 'sentiklue'])('the two classifiers of the %s recipe', (recipe) => {
  const isPolar = ({ label }) => label !== 'neutral';

  it('each give no probability to a class that their own examples lacked', async () => {
    const polarMessages = await train([...examples.filter(isPolar), ...phraseCorpus(120)], { recipe });
    expect(polarMessages.classify('the dunt').probabilities.neutral).toBe(0);
    expect(polarMessages.classifyPhrase('the dunt', 4, 8).label).toBe('neutral');
    const polarPhrases = await train([...examples, ...phraseCorpus(120).filter(isPolar)], { recipe });
    expect(polarPhrases.classifyPhrase('the dunt', 4, 8).probabilities.neutral).toBe(0);
    expect(polarPhrases.classify('the dunt').label).toBe('neutral');
  });

  it('each need two classes', async () => {
    await expect(train([...examples, phraseCorpus(1)[0]], { recipe })).rejects.toThrow(
      'every phrase that is not blank',
    );
    await expect(train([examples[0], ...phraseCorpus(40)], { recipe })).rejects.toThrow('every message that is not');
  });
});

describe('train refuses', () => {
  const good = { text: 'fine', label: 'positive' };

  it.each([
    [[], 'there are no examples'],
    [[good, null], 'examples[1] must be an object'],
    [[good, { text: 5, label: 'neutral' }], 'examples[1] has a text that is number'],
    [[good, { text: 'a', label: 'meh' }], 'examples[1] has the label "meh"'],
    [[good, { text: 'a'.repeat(2 ** 20 + 1), label: 'neutral' }], 'examples[1] has a text of 1048577 characters'],
    [[{ ...good, start: 2, end: 9 }], 'examples[0] has a phrase from 2 to 9'],
    [[{ ...good, start: 2 }], 'examples[0] has a phrase from 2 to undefined'],
    [[good, good, { text: ' ', label: 'negative' }], 'training needs at least two classes'],
    [[{ text: '', label: 'neutral' }], 'every example is blank'],
  ])('bad data %#', async (bad, message) => {
    const error = await train(bad, { recipe: 'sentiklue' }).catch((cause) => cause);
    expect(error).toBeInstanceOf(DataError);
    expect(error.message).toContain(message);
  });

  it.each([
    [{ recipe: 'bert' }, `"recipe" must be one of ${RECIPES.join(', ')}, not "bert"`],
    [{ recipe: 'sentiklue', C: 1 }, 'the sentiklue recipe has no option "C"'],
    [{ recipe: 'sentiklue', cost: -1 }, '"cost" must be a number'],
    [{ recipe: 'sentistorm', classWeights: { good: 2 } }, '"classWeights" must be'],
    [{ recipe: 'sentiklue', gamma: 0.1 }, 'learner, maxent, has no gamma: leave it out, or set the learner to rbf-svm'],
    [{ recipe: 'sentistorm', penalty: 'l1' }, 'learner, rbf-svm, has no penalty'],
    [{ seed: 1.5 }, '"seed" must be a whole number'],
    [{ from: 'default' }, '"from" must be a loaded model'],
    [{ holdOut: 0.2 }, '"holdOut" needs the option "from"'],
    [null, 'the options must be an object'],
  ])('the options %j', async (options, message) => {
    const error = await train(examples, options).catch((cause) => cause);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(message);
  });

  it('too many rows for the RBF learner', async () => {
    await expect(train(corpus(50_001), { recipe: 'sentistorm' })).rejects.toThrow('at most 50000 rows, not 50001');
  });

  it('to adapt a model of another recipe', async () => {
    await expect(train(examples, { from: await load('sentiklue') })).rejects.toThrow(
      'can be adapted, and this one is sentiklue',
    );
  });
});

describe('train from a model', () => {
  it("reports held-out scores, and keeps the base model's sources and word list", async () => {
    const base = (await load()).withLexicon({ wug: -2 });
    const reports = [];
    const model = await train(corpus(400), { from: base, onHoldOut: (report) => reports.push(report) });
    const [{ rows, before, after }] = reports;
    expect(rows).toBe(40);
    expect(after.macroRecall).toBeGreaterThan(before.macroRecall + 0.2);
    expect(model.info.provenance.scores).toMatchObject({
      'held-out macroRecall before': before.macroRecall,
      'held-out macroRecall after': after.macroRecall,
    });
    expect(model.info.provenance.sources).toEqual(
      expect.arrayContaining([...base.info.provenance.sources, { name: 'training examples', rows: 360 }]),
    );
    expect((await load(model.toBytes())).classify('wug').label).toBe('negative');
  });

  it('learns a class that only the phrases of the base had, and otherwise keeps it barred', async () => {
    const polar = examples.filter(({ label }) => label !== 'neutral');
    const base = await train([...polar, ...phraseCorpus(120)]);
    expect((await train(polar, { from: base })).classify('the dunt').probabilities.neutral).toBe(0);
    expect(evaluate(await train(examples, { from: base }), unseen).classes.neutral.recall).toBeGreaterThan(0.9);
  });

  it('holds nothing out of a few examples', async () => {
    const model = await train(corpus(8), { from: await load() });
    expect(model.info.provenance.scores).toBeUndefined();
    expect(model.info.provenance.sources.at(-1).rows).toBe(8);
  });
});
