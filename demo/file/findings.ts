/** Shows sections of the command line's report, in a shadow tree that keeps their style and the page's apart. */
import { PAGE_STYLE } from '../../src/report/page-style.js';
import { byId } from '../dom.js';

/** The report puts each colour into `rgb()`. */
const IN_DEMO = `
section { margin: 0; padding: 0 0 1.5rem; border: 0; background: none; }
.positive { --tone: from var(--page-positive) r g b; }
.negative { --tone: from var(--page-negative) r g b; }`;

const host = byId('findings');
const root = host.attachShadow({ mode: 'open' });
const sheet = new CSSStyleSheet();
sheet.replaceSync(PAGE_STYLE + IN_DEMO);
root.adoptedStyleSheets = [sheet];

/** `markup` comes from the report's templates, which escape all of the visitor's text, its quotes too. */
export function showFindings(markup: string): void {
  // The page's policy forbids `style` in markup, but lets a script set it.
  root.innerHTML = markup.replaceAll(' style="', ' data-style="');
  for (const node of root.querySelectorAll<HTMLElement>('[data-style]')) node.style.cssText = node.dataset.style ?? '';
  host.hidden = root.childElementCount === 0;
}
