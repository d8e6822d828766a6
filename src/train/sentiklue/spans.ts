import type { Example } from '../../base/labels.js';
import { NormalText } from '../../recipes/sentiklue/normal-text.js';
import { scanner } from '../../text/scanner.js';
import { type PhraseWindow, phraseWindow } from '../../text/segments.js';

/** Scans an example. A message is a phrase that fills its window. */
export function scanExample({ text, start, end }: Example): PhraseWindow {
  const { count } = scanner.scan(text);
  if (start === undefined || end === undefined) return { first: 0, end: count, phraseFirst: 0, phraseEnd: count };
  return phraseWindow(start, end) as PhraseWindow;
}

/** Visits what each example's label is about. `text` is reused. */
export function forEachText(examples: readonly Example[], visit: (text: NormalText, index: number) => void): void {
  const text = new NormalText();
  for (let index = 0; index < examples.length; index++) {
    const { phraseFirst, phraseEnd } = scanExample(examples[index]);
    visit(text.write(phraseFirst, phraseEnd), index);
  }
}
