import { expect, test } from 'vitest';
import { highlight } from '../../src/report/highlight.js';
import { highlighted, html } from '../../src/report/html.js';

const token = (text: string, start: number, weight: number) => ({ text, start, end: start + text.length, weight });

test('text stays text, and markup stays markup', () => {
  expect(html`<p title="${'"'}">${['<b>&', html`<i>`]}</p>`.markup).toBe('<p title="&#34;">&#60;b&#62;&#38;<i></p>');
});

test('a highlighted token is escaped', () => {
  const probabilities = { positive: 0.7, neutral: 0.1, negative: 0.2 };
  const { markup } = highlighted('a <3', {
    label: 'positive',
    score: 0.5,
    probabilities,
    tokens: [token('<3', 2, 0.4)],
  });
  expect(markup).toMatch(/a <mark class="positive"[^>]*>&#60;3<\/mark>/);
});

test('only weights that matter, alone and beside the heaviest, are highlighted', () => {
  const marked = (so, good) =>
    highlight('so good', [token('so', 0, so), token('good', 3, good)]).filter(({ strength }) => strength);
  expect(marked(0.001, 0.03)).toEqual([]);
  expect(marked(0.1, 2)).toEqual([{ text: 'good', weight: 2, strength: 1 }]);
});
