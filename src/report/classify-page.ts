import { LABELS, type Label } from '../base/labels.js';
import type { Model } from '../model/model.js';
import type { Digest } from './digest.js';
import type { Findings } from './findings/findings.js';
import { quoteOf } from './findings/quotes.js';
import { sliceSections } from './findings/slice-sections.js';
import { type Heading, HIGHLIGHT_KEY, type Html, highlighted, html, quotation } from './html.js';
import { counted, grouped, points, signed } from './numbers.js';
import type { Tally } from './summary.js';
import { sharesSection, tallyPage } from './tally-page.js';
import { affordable, weighWords } from './words.js';

const LISTED_WORDS = 15;

/** The page for `classify --report`: the shares, also by group and over time, the words behind them and the strongest examples. */
export function classifyPage(heading: Heading, model: Model, tally: Tally, digest: Digest, findings: Findings): string {
  const { target } = tally.unit;
  const title = target ? `Sentiment toward “${target}” in ${heading.subject}` : `Sentiment of ${heading.subject}`;
  // A word's weight tells of a whole text's score, and not of the mood toward a target.
  const body = (): Html => html`${sharesSection(tally)}${sliceSections(findings)}
${target ? '' : wordsSection(model, digest, tally)}${examplesSection(model, digest, tally)}`;
  return tallyPage(title, heading, tally, body);
}

function wordsSection(model: Model, digest: Digest, { labelledCount, unit: { noun } }: Tally): Html {
  const sample = affordable(model, digest.sample);
  const words = weighWords(model, sample);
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
  const scope = sample.length < labelledCount ? `a sample of ${counted(sample.length, noun)}` : `all ${noun}s`;
  return html`<section><h2>The words behind them</h2>
<p class="note">How often each word occurs in ${scope}, times what it adds to a ${noun}'s score on average.</p>
<div class="columns">${list('positive', 1)}${list('negative', -1)}</div></section>`;
}

function examplesSection(model: Model, { strongest }: Digest, { unit: { target } }: Tally): Html {
  const lists = LABELS.map((label) => {
    const items = strongest[label].map(
      ({
        text,
        result,
      }) => html`<li>${target ? quotation(quoteOf(text, result), label) : highlighted(text, model.explain(text))}
<small>${points(result.probabilities[label])}% ${label}</small></li>`,
    );
    return html`<div><h3 class="label ${label}">Most ${label}</h3><ol>${items}</ol></div>`;
  });
  return html`<section><h2>The strongest examples</h2><p class="note">${target ? '' : HIGHLIGHT_KEY}</p>
<div class="columns">${lists}</div></section>`;
}
