import { LABELS, type Label } from '../base/labels.js';
import type { Model } from '../model/model.js';
import { EMOTICON } from '../text/kinds.js';
import { scan } from '../text/tokens.js';
import type { Digest } from './digest.js';
import { type Heading, HIGHLIGHT_KEY, type Html, highlighted, html, page } from './html.js';
import { counted, grouped, points, signed } from './numbers.js';
import type { Tally } from './summary.js';

const LISTED_WORDS = 15;
/** A word's mean weight must reach this, or the commonest words would head both lists by their number alone. */
const LEAST_MEAN_WEIGHT = 0.15;
const BARE_PUNCTUATION = /^([.,'"\-:;()])\1*$/;

interface Word {
  text: string;
  weight: number;
  count: number;
}

/** The page for `classify --report`: the shares, the words behind them and the strongest examples. */
export function classifyPage(
  { subject, modelName, leftOut }: Heading,
  model: Model,
  tally: Tally,
  digest: Digest,
): string {
  const subtitle = [`${counted(tally.rowCount, 'row')}, read by ${modelName}`, ...leftOut];
  const body =
    tally.labelledCount === 0
      ? html`<section>No row has a text.</section>`
      : html`${sharesSection(tally)}${wordsSection(model, digest, tally)}${examplesSection(model, digest)}`;
  return page(`Sentiment of ${subject}`, subtitle.join('; '), body);
}

function sharesSection({ counts, labelledCount }: Tally): Html {
  const figures = LABELS.map(
    (label, index) => html`<div><span class="label ${label}">${label}</span>
<b>${points(counts[index] / labelledCount)}%</b><small>${counted(counts[index], 'message')}</small></div>`,
  );
  const bars = LABELS.map((label, index) => html`<div class="${label}" style="flex:${counts[index]}"></div>`);
  return html`<section><h2>Shares</h2><div class="figures">${figures}</div><div class="shares">${bars}</div></section>`;
}

function weighWords(model: Model, texts: string[]): Word[] {
  const words = new Map<string, Word>();
  for (const message of texts) {
    const weighted = model.explain(message).tokens;
    const tokens = scan(message);
    for (const [index, token] of weighted.entries()) {
      const spelling = tokens.spelling(index);
      const text = tokens.kind(index) === EMOTICON ? spelling : spelling.toLowerCase();
      const { weight, count } = words.get(text) ?? { weight: 0, count: 0 };
      words.set(text, { text, weight: weight + token.weight, count: count + 1 });
    }
  }
  return [...words.values()].filter(
    ({ text, weight, count }) => Math.abs(weight) >= LEAST_MEAN_WEIGHT * count && !BARE_PUNCTUATION.test(text),
  );
}

function wordsSection(model: Model, { sample }: Digest, { labelledCount }: Tally): Html {
  const words = weighWords(model, sample).sort((one, other) => Math.abs(other.weight) - Math.abs(one.weight));
  const list = (label: Label, sign: number): Html => {
    const rows = words
      .filter(({ weight }) => sign * weight > 0)
      .slice(0, LISTED_WORDS)
      .map(
        ({ text, weight, count }) => html`<tr><th scope="row" dir="auto">${text}</th>
<td><div class="bar ${label}" style="width:${points(Math.abs(weight / words[0].weight))}%"></div></td>
<td>${grouped(count)} × ${signed(weight / count)}</td></tr>`,
      );
    return html`<div><h3 class="label ${label}">Toward ${label}</h3><table class="words">${rows}</table></div>`;
  };
  const scope =
    sample.length < labelledCount ? `a random sample of ${counted(sample.length, 'message')}` : 'all messages';
  return html`<section><h2>The words behind them</h2>
<p class="note">How often each word occurs in ${scope}, times what it adds to a message's score on average.</p>
<div class="columns">${list('positive', 1)}${list('negative', -1)}</div></section>`;
}

function examplesSection(model: Model, { strongest }: Digest): Html {
  const lists = LABELS.map((label) => {
    const items = strongest[label].map(
      ({ text, result }) => html`<li>${highlighted(text, model.explain(text))}
<small>${points(result.probabilities[label])}% ${label}</small></li>`,
    );
    return html`<div><h3 class="label ${label}">Most ${label}</h3><ol>${items}</ol></div>`;
  });
  return html`<section><h2>The strongest examples</h2><p class="note">${HIGHLIGHT_KEY}</p>
<div class="columns">${lists}</div></section>`;
}
