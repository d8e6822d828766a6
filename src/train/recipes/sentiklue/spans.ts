import type { Example } from '../../../base/labels.js';
import { NormalText } from '../../../recipes/sentiklue/normal-text.js';
import { type PhraseWindow, phraseWindow } from '../../../text/segments.js';
import { scan, type Tokens } from '../../../text/tokens.js';

/** Scans an example. A message is a phrase that fills its window. */
export function scanExample({ text, start, end }: Example): PhraseWindow & { tokens: Tokens } {
  const tokens = scan(text);
  const { count } = tokens;
  if (start === undefined || end === undefined)
    return { tokens, first: 0, end: count, phraseFirst: 0, phraseEnd: count };
  return { tokens, ...(phraseWindow(tokens, start, end) as PhraseWindow) };
}

/** Visits what each example's label is about. `text` is reused. */
export function forEachText(examples: readonly Example[], visit: (text: NormalText, index: number) => void): void {
  const text = new NormalText();
  for (let index = 0; index < examples.length; index++) {
    const { tokens, phraseFirst, phraseEnd } = scanExample(examples[index]);
    visit(text.write(tokens, phraseFirst, phraseEnd), index);
  }
}
