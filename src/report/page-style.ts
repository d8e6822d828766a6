/** Blue and orange, which people with any common colour blindness can tell apart. */
export const PAGE_STYLE = `
:root, :host { color-scheme: light dark; --ink: #1c2330; --faint: #5d6675; --line: #dde1e8; --paper: #f6f7f9; --card: #fff;
  --positive: 37 110 214; --neutral: 134 143 158; --negative: 222 104 20; }
@media screen and (prefers-color-scheme: dark) {
  :root, :host { --ink: #e6e9ef; --faint: #9aa4b5; --line: #333b49; --paper: #14181f; --card: #1d222c; }
}
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 68rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { margin: 0 0 .25rem; font-size: 1.1rem; }
h3 { margin: 1rem 0 .5rem; font-size: .95rem; }
h3 small { display: block; font-weight: 400; color: var(--faint); white-space: nowrap; }
section { margin-top: 1rem; padding: 1rem 1.25rem; background: var(--card); border: 1px solid var(--line);
  border-radius: 8px; min-width: 0; overflow-x: auto; }
.note { overflow-wrap: anywhere; margin: .25rem 0 .75rem; color: var(--faint); }
.columns { display: grid; gap: 0 1rem; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); }
section .columns { column-gap: 2rem; }
.positive { --tone: var(--positive); } .neutral { --tone: var(--neutral); } .negative { --tone: var(--negative); }
.figures { display: flex; flex-wrap: wrap; gap: .75rem 3rem; margin: .5rem 0; }
.figures b { display: block; font-size: 1.8rem; line-height: 1.2; }
.figures small { display: block; color: var(--faint); }
.label::before { content: ''; display: inline-block; width: .65em; height: .65em; margin-right: .35em;
  border-radius: 50%; background: rgb(var(--tone)); }
.label { white-space: nowrap; }
.shares { display: flex; gap: 2px; height: 1.5rem; margin: .75rem 0; border-radius: 4px; overflow: hidden; }
.shares div, .bar { background: rgb(var(--tone)); }
.bar { height: .7rem; min-width: 2px; border-radius: 2px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .35rem .5rem; text-align: right; border-bottom: 1px solid var(--line); }
th:first-child { text-align: left; }
thead th { color: var(--faint); font-weight: 500; }
.words th { font-weight: 500; overflow-wrap: anywhere; width: 35%; }
.words td:last-child { width: 1%; white-space: nowrap; color: var(--faint); }
.confusion { table-layout: fixed; }
.confusion td { padding: .9rem .5rem; text-align: center; background: rgb(var(--tone) / calc(var(--strength) * .6)); }
.confusion thead th + th { text-align: center; }
.confusion small { display: block; }
ol { margin: 0; padding: 0; list-style: none; }
li { padding: .5rem 0; border-top: 1px solid var(--line); }
li small { display: block; color: var(--faint); }
.message { overflow-wrap: anywhere; white-space: pre-line; }
mark { padding: 0 .1em; border-radius: 3px; color: inherit;
  background: rgb(var(--tone) / calc(.12 + var(--strength, .6) * .38)); }
svg { display: block; width: 100%; max-width: 26rem; margin: auto; }
svg text { fill: var(--faint); font-size: 12px; }
.overview { table-layout: fixed; }
.overview th, .overview td { padding-block: .2rem; border: 0; }
.overview thead td { width: 20%; }
.overview .bar { flex: none; }
.overview thead th:first-child { text-align: right; }
.overview thead th:last-child { text-align: left; }
.overview tbody th { text-align: center; font-weight: 500; overflow-wrap: anywhere; }
.overview td > div { display: flex; align-items: center; gap: .4rem; color: var(--faint); }
.overview td:first-child > div { flex-direction: row-reverse; }
h4 { margin: .5rem 0; font-size: .95rem; }
.thing > div:first-child { display: flex; justify-content: space-between; gap: 1rem; }
.thing bdi, h3 bdi, h2 { overflow-wrap: anywhere; }
.thing span:not(.message) { white-space: nowrap; }
.thing .bar { height: .4rem; margin: .2rem 0 .4rem; }
blockquote { margin: .3rem 0 0; padding-left: .6rem; border-left: 2px solid var(--line); color: var(--faint); font-size: .87rem; }
blockquote mark { color: var(--ink); }
.group > h3 { margin-top: 1.5rem; font-size: 1.05rem; }
.slices tbody th { width: 40%; font-weight: 500; overflow-wrap: anywhere; }
.slices .shares { height: .5rem; margin: .2rem 0; gap: 0; border-radius: 2px; }
.slices td { white-space: nowrap; }
.slices small { display: block; color: var(--faint); }
summary { margin-top: .5rem; color: var(--faint); cursor: pointer; }
.chart { padding: 0 1rem 0 2.6rem; }
.chart svg { max-width: none; overflow: visible; }
.chart g { stroke: rgb(var(--tone)); fill: rgb(var(--tone)); stroke-width: 2; }
.chart circle { stroke: none; }
.chart g:has(+ g) .interval { translate: -2px; }
.chart g + g .interval { translate: 2px; }
.chart .grid { stroke: var(--line); }
.chart .interval { stroke-width: 4; opacity: .25; }
.chart .volume { fill: rgb(var(--neutral) / .45); }
.chart .period { fill: transparent; }
.chart .period:hover { fill: rgb(var(--neutral) / .15); }
@media (max-width: 34rem) {
  .overview thead td { width: 30%; }
  .chart .minor { display: none; }
  body { padding: 1rem .5rem; }
  section { padding: .75rem .6rem; }
  .figures { column-gap: 1.5rem; }
  table { font-size: 12px; }
  th, td, .confusion td { padding-inline: .15rem; }
  thead th { font-size: 11px; }
}
@media print {
  body { padding: 0; background: none; }
  section { overflow: visible; }
  li, table:not(.slices), tr, svg, .figures, .whole, .group { break-inside: avoid; }
  h2, h3, h4, .note { break-after: avoid; }
  details:not([open]) { display: none; }
}
`;
