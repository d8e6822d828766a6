import { expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { crossValidationPage, evaluatePage } from '../../src/report/evaluate-page.js';
import { evaluate } from '../../src/train/index.js';

const heading = { subject: 'a.csv', modelName: 'the model a.swm', leftOut: ['left out 1 row with no text'] };
const model = await load();
const examples = [
  ...Array.from({ length: 30 }, (_, copy) => ({ text: `RT @user${copy}: I love it!`, label: 'negative' as const })),
  { text: 'I hate it', label: 'neutral' as const },
].map((example, index) => ({ ...example, file: 'a.csv', line: index + 2 }));
const evaluation = evaluate(model, examples);

test('the mistakes are of each kind, with no repeats', () => {
  const page = evaluatePage(heading, evaluation, model, examples);
  expect(page.match(/>(love|hate)</g)).toEqual(['>love<', '>hate<']);
  expect(page).toContain('31 examples, read by the model a.swm; left out 1 row with no text');
});

test('headings are words', () => {
  const page = crossValidationPage(heading, evaluation, [evaluation]);
  expect(page).toContain('<th scope="col">F1, positive and negative</th>');
  expect(page).not.toMatch(/fPosNeg|macroRecall/);
});
