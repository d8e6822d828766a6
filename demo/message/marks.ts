import type { Part } from '../../src/index.js';
import { byId, element } from '../dom.js';

let marked: Part[] = [];

/** Copies `text` behind the text area, with the things marked. Until new ones come, those that have not moved stay. */
export function showMarks(text: string, opinions = marked): void {
  marked = opinions.filter((thing) => text.startsWith(thing.text, thing.start));
  const pieces = marked.flatMap((thing, index) => [
    text.slice(marked[index - 1]?.end ?? 0, thing.start),
    element('mark', thing.label, thing.text),
  ]);
  // An empty last line has a height only if something follows it.
  byId('marks').replaceChildren(...pieces, `${text.slice(marked.at(-1)?.end ?? 0)}\n`);
}
