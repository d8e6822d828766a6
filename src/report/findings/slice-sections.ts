/** The sections of a page that compare groups and periods. */
import { type Html, html } from '../html.js';
import { grouped, points } from '../numbers.js';
import type { Unit } from '../units.js';
import type { Findings } from './findings.js';
import type { Groups } from './groups.js';
import type { Slice } from './shares.js';
import { countColumns, shownName, spellInterval } from './tables.js';
import { chartedLabels, timeChart } from './time-chart.js';
import type { Times } from './times.js';

const LISTED_GROUPS = 50;
const INTERVAL_KEY =
  'The range under a share is its 95% interval: where two ranges overlap much, the gap may be chance.';

export function sliceSections({ unit, groups, times }: Findings): Html {
  return html`${groups ? groupsSection(groups, unit) : ''}${times ? timeSection(times, unit, groups) : ''}`;
}

function groupsSection(groups: Groups, unit: Unit): Html {
  const listed = groups.listed(LISTED_GROUPS);
  const scope = listed.length > LISTED_GROUPS ? `The ${LISTED_GROUPS} largest groups, the` : 'The';
  return html`<section><h2>By ${groups.column}</h2>
<p class="note">${scope} most negative first. ${INTERVAL_KEY} ${groups.caveat ?? ''}</p>${sliceTable(groups.column, listed, unit)}</section>`;
}

function sliceTable(title: string, slices: Slice[], unit: Unit): Html {
  const counts = countColumns(unit, slices);
  const rows = slices.map(({ name, shares }) => {
    const figures = unit.labels.map((label) =>
      shares.total > 0
        ? html`<td>${points(shares.of(label))}%<small>${spellInterval(shares, label)}</small></td>`
        : html`<td></td>`,
    );
    const bars = unit.labels.map((label) => html`<div class="${label}" style="flex:${shares.counts[label]}"></div>`);
    return html`<tr><th scope="row"><bdi>${shownName(name)}</bdi><div class="shares">${bars}</div></th>
${counts.map(([, count]) => html`<td>${grouped(count(shares))}</td>`)}${figures}</tr>`;
  });
  return html`<table class="slices"><thead><tr>${[title, ...counts.map(([name]) => name)].map((name) => html`<th scope="col">${name}</th>`)}
${unit.labels.map((label) => html`<th scope="col"><span class="label ${label}">${label}</span></th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
}

function timeSection({ history, problem, leftOut }: Times, unit: Unit, groups?: Groups): Html {
  if (!history)
    return html`<section><h2>Over time</h2><p>There is no chart: ${problem?.message ?? 'no rows'}.</p></section>`;
  const { step, periods, byGroup } = history;
  const key = chartedLabels(unit).map(
    (label, index) => html`${index > 0 ? ' and ' : ''}<span class="label ${label}">${label}</span>`,
  );
  const ofGroups = (groups?.largest(LISTED_GROUPS) ?? [])
    .filter(({ name }) => byGroup.has(name))
    .map(
      ({ name }) =>
        html`<div class="whole"><h3>${groups?.column ?? ''}: <bdi>${shownName(name)}</bdi></h3>${timeChart(history, unit, name)}</div>`,
    );
  return html`<section><h2>Over time</h2>
<p class="note">The share of ${unit.noun}s that are ${key}, by ${step.name}, from ${periods[0].name} to ${periods[periods.length - 1].name} (UTC).
The pale stripes are 95% intervals, and the grey bars below show how many ${unit.noun}s there are.
${leftOut.length > 0 ? `Left out: ${leftOut.join('; ')}.` : ''}</p>
${timeChart(history, unit)}<div class="columns">${ofGroups.length > 1 ? ofGroups : ''}</div>
<details><summary>The figures by ${step.name}</summary>${sliceTable(step.name, periods, unit)}</details></section>`;
}
