import { describe, expect, it } from 'vitest';
import { UsageError } from '../../../../src/base/errors.js';
import { type Example, LABELS } from '../../../../src/base/labels.js';
import { load } from '../../../../src/index.js';
import { createLexicon } from '../../../../src/lexicon/lexicon.js';
import { evaluate, train } from '../../../../src/train/index.js';
import { LEARNERS } from '../../../../src/train/learners/options.js';
import { extractFeatures, featureGroups, fitFeatures } from '../../../../src/train/recipes/sentiklue/index.js';
import { CUES, madeUpMessages } from './corpus.js';

const recipe = 'sentiklue';
const MESSAGES = madeUpMessages(330);
const UNSEEN = madeUpMessages(60, 2);

/** Each message gains a cue of another class, which is marked as a phrase. */
function phrasesOf(messages: Example[]): Example[] {
  return messages.map(({ text }, index) => {
    const label = LABELS[Math.floor(index / 3) % 3];
    const cue = CUES[label][index % 2];
    return { text: `${cue} ${text}`, label, start: 0, end: cue.length };
  });
}

describe('training on messages', () => {
  it.each(LEARNERS)('learns with %s', async (learner) => {
    const model = await train(MESSAGES, { recipe, learner });
    expect(evaluate(model, UNSEEN).accuracy).toBeGreaterThan(0.95);
    const texts = UNSEEN.map(({ text }) => text);
    expect((await load(model.toBytes())).classifyMany(texts)).toEqual(texts.map((text) => model.classify(text)));
  });

  it.each([
    ['six examples', madeUpMessages(6)],
    ['a few texts, often repeated', Array(120).fill(madeUpMessages(6)).flat()],
    ['two classes', MESSAGES.filter(({ label }) => label !== 'neutral')],
  ])('fits %s', async (_, examples) => {
    expect(evaluate(await train(examples, { recipe }), examples).accuracy).toBe(1);
  });

  it('gives the same bytes each time, and keeps no rare word or handle', async () => {
    const examples = Array(7).fill(MESSAGES).flat();
    examples.push({ text: 'my password is xylophonequartz @somebody', label: 'neutral' });
    const bytes = Buffer.from((await train(examples, { recipe })).toBytes());
    expect(bytes.equals((await train(examples, { recipe })).toBytes())).toBe(true);
    expect([bytes.includes('zorbly'), bytes.includes('xylophone'), bytes.includes('somebody')]).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("uses the caller's lexicon for words that it never saw", async () => {
    const scored = (words: string[], score: number) => words.map((word) => ({ word, score }));
    const mine = createLexicon('mine', [
      ...scored([...CUES.positive, 'wibbly'], 1),
      ...scored([...CUES.negative, 'drant'], -1),
    ]);
    const model = await train(MESSAGES, { recipe, lexica: [mine], without: ['characters'] });
    expect(model.classifyMany(['the wibbly train', 'the drant train']).map(({ label }) => label)).toEqual([
      'positive',
      'negative',
    ]);
    expect(model.info.provenance.sources.map(({ name }) => name)).toEqual(expect.arrayContaining(['mine']));
    expect(await featureGroups({ lexica: [mine] }, false)).toEqual(expect.arrayContaining(['mine', 'vader']));
    expect(await featureGroups({ lexica: [mine], shippedLexica: false }, false)).not.toContain('vader');
  });

  it.each([{ without: ['bigram'] }, { cutoffs: { missing: [1] } }, { minimumFrequency: 0 }])(
    'refuses %j',
    async (options) => {
      await expect(train(MESSAGES, { recipe, ...options })).rejects.toThrow(UsageError);
    },
  );
});

describe('feature groups', () => {
  it('can each be left out, and all at once', async () => {
    const phrases = phrasesOf(MESSAGES).map((phrase) => ({ ...phrase, end: phrase.text.length }));
    const widthWithout = async (without: string[]) => {
      const { rows } = await fitFeatures(phrases, { without });
      return rows.denseCount + rows.sparseCount;
    };
    const groups = await featureGroups({}, true);
    const full = await widthWithout([]);
    for (const group of groups) expect(await widthWithout([group]), group).toBeLessThan(full);
    expect(await widthWithout(groups)).toBe(0);
  });
});

describe('training on phrases', () => {
  it('labels the phrase, and leaves messages to the shipped classifier', async () => {
    const model = await train(phrasesOf(MESSAGES), { recipe });
    expect(evaluate(model, phrasesOf(UNSEEN)).accuracy).toBe(1);
    expect(model.classify('What a day :)')).toEqual((await load('sentiklue')).classify('What a day :)'));
  });

  it('tells equal phrases apart by their messages', async () => {
    const mark = (messages: Example[]) =>
      messages.map(({ text, label }) => ({ text: `so ${text}`, label, start: 0, end: 2 }));
    const examples = [...MESSAGES, ...mark(MESSAGES)];
    expect(evaluate(await train(examples, { recipe }), mark(UNSEEN)).accuracy).toBeGreaterThan(0.95);
    expect(evaluate(await train(examples, { recipe, without: ['context'] }), mark(UNSEEN)).accuracy).toBeLessThan(0.4);
  });

  it("takes a training phrase's context from a classifier that did not see its message", async () => {
    // A label can be told from its text only by memorising it.
    const messages = MESSAGES.map(({ label }, index) => ({ text: `id${index}a id${index}b id${index}c`, label }));
    const phrases = messages.map((message) => ({ ...message, start: 0, end: 2 }));
    const options = { without: ['characters'], cost: 10, calibration: 'temperature' as const, keepRareWords: true };
    const agreement = ({ dense, denseCount }: { dense: Float32Array; denseCount: number }) =>
      phrases.filter(({ label }, row) => {
        const context = [...dense.subarray((row + 1) * denseCount - 3, (row + 1) * denseCount)];
        return LABELS[context.indexOf(Math.max(...context))] === label;
      }).length / phrases.length;
    const model = await train([...messages, ...phrases], { recipe, ...options });
    expect(agreement((await extractFeatures(model.file.section('scorer'), phrases)).rows)).toBeGreaterThan(0.95);
    expect(agreement((await fitFeatures([...messages, ...phrases], options)).rows)).toBeLessThan(0.5);
  });
});
