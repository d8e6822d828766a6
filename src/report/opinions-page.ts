import type { Findings } from './findings/findings.js';
import type { Groups } from './findings/groups.js';
import { sliceSections } from './findings/slice-sections.js';
import { shownName, VERBS } from './findings/tables.js';
import { SIDES, type Side, type Thing, type Things } from './findings/things.js';
import { type Heading, type Html, html, quotation } from './html.js';
import { counted, grouped, points } from './numbers.js';
import type { Tally } from './summary.js';
import { sharesSection, tallyPage } from './tally-page.js';

const LISTED_THINGS = 10;
const LISTED_GROUPS = 12;
const LISTED_THINGS_OF_GROUP = 4;

/** The page for `opinions --report`: what is blamed and praised, in all, in each group and over time. */
export function opinionsPage(heading: Heading, tally: Tally, findings: Findings): string {
  const { things, groups } = findings as Findings & { things: Things };
  return tallyPage(
    `Opinions in ${heading.subject}`,
    heading,
    tally,
    () => html`${sharesSection(tally)}${thingsSection(things)}${sliceSections(findings)}
${groups ? groupThingsSection(things, groups) : ''}`,
  );
}

function thingsSection(things: Things): Html {
  return html`<section><h2>What people blame and praise</h2>
<p class="note">The number of messages that blame or praise each thing, in the singular or the plural, and the clearest examples.
${things.caveat ?? ''}</p>${bothSides(things, LISTED_THINGS)}</section>`;
}

function groupThingsSection(things: Things, groups: Groups): Html {
  const judged = groups.largest(Number.POSITIVE_INFINITY).filter(({ shares }) => shares.total > 0);
  const listed = groups.largest(Math.min(LISTED_GROUPS, judged.length));
  const lists = listed.map(
    ({ name, shares }) => html`<div class="group"><h3>${groups.column}: <bdi>${shownName(name)}</bdi>
<small>${counted(shares.total, 'opinion')}, ${points(shares.of('negative'))}% negative</small></h3>
${bothSides(things, LISTED_THINGS_OF_GROUP, name)}</div>`,
  );
  const scope = listed.length < judged.length ? `The ${listed.length} groups with the most opinions.` : '';
  return html`<section><h2>What is blamed and praised, by ${groups.column}</h2><p class="note">${scope}</p>${lists}</section>`;
}

/** The bars of both lists have one scale. */
function bothSides(things: Things, count: number, group?: string): Html {
  const tops = SIDES.map((side) => things.top(side, count, group));
  const most = Math.max(...SIDES.map((side, index) => tops[index][0]?.counts[side] ?? 0));
  const lists = SIDES.map((side, index) => {
    const items = tops[index].map((thing) => thingItem(thing, side, most));
    return html`<div><h4 class="label ${side}">Most ${VERBS[side]}</h4>
${items.length > 0 ? html`<ol>${items}</ol>` : html`<p class="note">Nothing is ${VERBS[side]}.</p>`}</div>`;
  });
  return html`<div class="columns">${lists}</div>`;
}

function thingItem({ name, counts, quotes }: Thing, side: Side, most: number): Html {
  const other = side === 'positive' ? 'negative' : 'positive';
  const against = counts[other] > 0 ? html`<small>, ${VERBS[other]} in ${grouped(counts[other])}</small>` : '';
  return html`<li class="thing"><div><b><bdi>${name}</bdi></b><span>${VERBS[side]} in <b>${grouped(counts[side])}</b>${against}</span></div>
<div class="bar ${side}" style="width:${points(counts[side] / most)}%"></div>
${quotes[side].map((quote) => html`<blockquote>${quotation(quote, side)}</blockquote>`)}</li>`;
}
