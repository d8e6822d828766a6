import type { Findings } from './findings/findings.js';
import type { Groups } from './findings/groups.js';
import { sliceSections } from './findings/slice-sections.js';
import { shownName, VERBS } from './findings/tables.js';
import { SIDES, type Side, type Thing, type Things } from './findings/things.js';
import { type Heading, type Html, html, quotation } from './html.js';
import { counted, grouped, points } from './numbers.js';
import type { Tally } from './summary.js';
import { sharesSection, tallyPage } from './tally-page.js';

const THINGS_IN_OVERVIEW = 20;
/** As a share of its cell, which also holds the number. */
const LONGEST_BAR = 0.7;
const LISTED_THINGS = 10;
const LISTED_GROUPS = 12;
const LISTED_THINGS_OF_GROUP = 4;

/** The page for `opinions --report`: what is praised and blamed, in all, in each group and over time. */
export function opinionsPage(heading: Heading, tally: Tally, findings: Findings): string {
  return tallyPage(
    `Opinions in ${heading.subject}`,
    heading,
    tally,
    () => html`${sharesSection(tally)}${opinionSections(findings)}`,
  );
}

export function opinionSections(findings: Findings): Html {
  const { things, groups } = findings as Findings & { things: Things };
  return html`${overviewSection(things)}${sliceSections(findings)}${thingsSection(things)}
${groups ? groupThingsSection(things, groups) : ''}`;
}

/** Praise runs to the left of each thing's name, and blame to the right. */
function overviewSection(things: Things): Html {
  const listed = things.mostJudged(THINGS_IN_OVERVIEW);
  const most = Math.max(...listed.flatMap(({ counts }) => [counts.positive, counts.negative]));
  const cell = (side: Side, count: number): Html =>
    count > 0
      ? html`<td><div><div class="bar ${side}" style="width:${points((LONGEST_BAR * count) / most)}%"></div>${grouped(count)}</div></td>`
      : html`<td></td>`;
  const rows = listed.map(
    ({ name, counts }) =>
      html`<tr>${cell('positive', counts.positive)}<th scope="row"><bdi>${name}</bdi></th>${cell('negative', counts.negative)}</tr>`,
  );
  const title = (side: Side): Html => html`<th scope="col"><span class="label ${side}">${VERBS[side]}</span></th>`;
  return html`<section><h2>What the opinions are about</h2>
<p class="note">The things judged most often, and how many messages praise and blame each. Singular and plural count together.
${things.caveat ?? ''}</p>
<table class="overview"><thead><tr>${title('positive')}<td></td>${title('negative')}</tr></thead><tbody>${rows}</tbody></table></section>`;
}

function thingsSection(things: Things): Html {
  return html`<section><h2>In their own words</h2>
<p class="note">The things that the most messages praise and blame, with the clearest examples.</p>${bothSides(things, LISTED_THINGS)}</section>`;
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
  return html`<section><h2>What is praised and blamed, by ${groups.column}</h2><p class="note">${scope}</p>${lists}</section>`;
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
  return html`<li class="thing"><div><b><bdi>${name}</bdi></b><span>${counted(counts[side], 'message')}</span></div>
<div class="bar ${side}" style="width:${points(counts[side] / most)}%"></div>
${quotes[side].map((quote) => html`<blockquote>${quotation(quote, side)}</blockquote>`)}</li>`;
}
