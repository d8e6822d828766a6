import { expect, test } from 'vitest';
import { DataError, load, UsageError } from '../../../src/index.js';
import { fusedStep, STAGES, stageStep } from '../../../src/services/storm/steps.js';
import { MODEL, texts } from '../support.js';

const model = await load('sentistorm');
const steps = await Promise.all(STAGES.map((name) => stageStep(model, name, 'text')));

test('the five steps, with JSON between them, give the columns of the fused one', async () => {
  const messages = ['', ...texts(20)];
  const chained = messages.map((text) =>
    steps.reduce<unknown[]>(([value], step) => JSON.parse(JSON.stringify(step.read(value))), [text]),
  );
  expect(chained).toEqual(await fusedStep(model, 'text').apply(messages));
});

test('a later step refuses what no step before it wrote', () => {
  for (const step of steps.slice(1))
    for (const value of ['text', [{}]]) expect(() => step.read(value)).toThrow(DataError);
});

test('only a sentistorm model has stages', async () => {
  await expect(stageStep(await load(MODEL), 'svm', 'text')).rejects.toThrow(UsageError);
});
