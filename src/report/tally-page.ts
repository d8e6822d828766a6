/** What the pages of `classify` and `opinions` have in common. */
import { LABELS } from '../base/labels.js';
import { type Heading, type Html, html, page } from './html.js';
import { counted, points } from './numbers.js';
import type { Tally } from './summary.js';

/** `body` is asked for only if there is a finding. */
export function tallyPage(title: string, { modelName, leftOut }: Heading, tally: Tally, body: () => Html): string {
  const subtitle = [`${counted(tally.rowCount, 'row')}, read by ${modelName}`, ...leftOut].join('; ');
  const lack = tally.rowCount === tally.emptyCount ? 'No row has a text.' : `There is no ${tally.unit.noun} to count.`;
  return page(title, subtitle, tally.labelledCount > 0 ? body() : html`<section>${lack}</section>`);
}

export function sharesSection({ counts, labelledCount, unit }: Tally): Html {
  const shown = unit.labels.map((label) => ({ label, count: counts[LABELS.indexOf(label)] }));
  const figures = shown.map(
    ({ label, count }) => html`<div><span class="label ${label}">${label}</span>
<b>${points(count / labelledCount)}%</b><small>${counted(count, unit.noun)}</small></div>`,
  );
  const bars = shown.map(({ label, count }) => html`<div class="${label}" style="flex:${count}"></div>`);
  const note =
    unit.noun === 'opinion'
      ? html`<p class="note">An opinion is praise or blame of one thing. A message may hold several, or none.</p>`
      : '';
  return html`<section><h2>Shares</h2>${note}<div class="figures">${figures}</div><div class="shares">${bars}</div></section>`;
}
