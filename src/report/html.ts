import type { Label } from '../base/labels.js';
import type { Explanation } from '../model/result.js';
import type { Quote } from './findings/quotes.js';
import { highlight } from './highlight.js';
import { signed } from './numbers.js';
import { PAGE_STYLE } from './page-style.js';
import { escapeControls } from './terminal.js';

/** Markup that is safe to write. Anything else that is put into a template is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(markupOf).join('');
  const text = escapeControls(String(content).replaceAll('\r', ''));
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(literals: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(literals.reduce((markup, literal, index) => markup + markupOf(contents[index - 1]) + literal));
}

/** What a page is about. */
export interface Heading {
  /** The files. */
  subject: string;
  /** The model with its word lists, as in "read by the default model". */
  modelName: string;
  /** The rows that do not count, and why. */
  leftOut: string[];
}

/** One self-contained page. Its policy forbids scripts and requests of any kind. */
export function page(title: string, subtitle: string, body: Html): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Html(PAGE_STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p class="note">${subtitle}</p></header>
<main>${body}</main>
</body>
</html>
`.markup;
}

const MOST_SHOWN_LENGTH = 600;

export const HIGHLIGHT_KEY = html`A word is shaded <mark class="positive">blue</mark> if it raises the score and
<mark class="negative">orange</mark> if it lowers it; point at it for the amount.`;

/** A text, cut if it is long, with its weighty words shaded. */
export function highlighted(text: string, { tokens }: Explanation): Html {
  const shown = tokens.filter(({ end }) => end <= MOST_SHOWN_LENGTH);
  const length = shown.length < tokens.length ? (shown.at(-1)?.end ?? MOST_SHOWN_LENGTH) : text.length;
  const pieces = highlight(text.slice(0, length), shown).map(({ text: piece, weight, strength }) => {
    if (strength === 0) return piece;
    const side = strength > 0 ? 'positive' : 'negative';
    return html`<mark class="${side}" style="--strength:${Math.abs(strength).toFixed(2)}" title="${signed(weight)}">${piece}</mark>`;
  });
  return html`<span class="message" dir="auto">${pieces}${length < text.length ? ' …' : ''}</span>`;
}

export function quotation({ before, part, after }: Quote, label: Label): Html {
  return html`<span class="message" dir="auto">${before}<mark class="${label}">${part}</mark>${after}</span>`;
}

/** A table whose first column names its rows. */
export function htmlTable([header, ...rows]: string[][]): Html {
  const body = rows.map(
    ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<table><thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}
