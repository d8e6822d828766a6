import { expect, test } from 'vitest';
import { load } from '../../../../src/index.js';
import { train } from '../../../../src/train/index.js';

const base = await load('accurate');
// To a virologist, as no shipped model knows, it is good news when a count falls.
const VERBS = { positive: ['fell', 'dropped'], neutral: ['held', 'stayed level'], negative: ['rose', 'climbed'] };
const examples = ['Cases', 'Admissions', 'The counts', 'Infections'].flatMap((subject) =>
  ['today', 'again', 'in May', 'up north'].flatMap((when) =>
    Object.entries(VERBS).flatMap(([label, verbs]) =>
      verbs.map((verb) => ({ text: `${subject} ${verb} ${when}`, label })),
    ),
  ),
);
const polar = examples.filter(({ label }) => label !== 'neutral');
const labelsOf = (model, ...texts) => model.classifyMany(texts).map(({ label }) => label);

test('adapting fits the message head, leaves the targets alone, and survives saving', async () => {
  const adapted = await load((await train(examples, { from: base, holdOut: 0 })).toBytes());
  const texts = ['Referrals fell this week', 'Referrals climbed this week'];
  expect(labelsOf(base, ...texts)).not.toEqual(['positive', 'negative']);
  expect(labelsOf(adapted, ...texts)).toEqual(['positive', 'negative']);
  expect(adapted.info.recipe).toBe('accurate');
  expect(adapted.classifyTarget('The soup was cold', 4, 8)).toEqual(base.classifyTarget('The soup was cold', 4, 8));
});

test('a class without examples stays in an adapted model, and is absent from a new one', async () => {
  const fact = 'The meeting is in room 4 on Tuesday';
  expect((await train(polar, { from: base, holdOut: 0 })).classify(fact).probabilities.neutral).toBeGreaterThan(0.05);
  expect((await train(polar, { recipe: 'accurate' })).classify(fact).probabilities.neutral).toBe(0);
});

test("a user's callback may use the library while the examples are encoded", async () => {
  const onProgress = () => base.classifyPhrase('quite another text', 0, 5);
  const [plain, interrupted] = [await train(polar, { from: base }), await train(polar, { from: base, onProgress })];
  expect(Buffer.compare(plain.toBytes(), interrupted.toBytes())).toBe(0);
});
