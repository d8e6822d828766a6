/** The lines that `explain` and `tag` write for people. */
import type { Label } from '../base/labels.js';
import type { Explanation } from '../model/result.js';
import type { TaggedToken } from '../tagger/text-tagger.js';
import { highlight, type Piece } from './highlight.js';
import { signed } from './numbers.js';
import { paint, printable, type Style } from './terminal.js';

const LABEL_STYLES: Record<Label, Style> = { positive: 'green', neutral: 'dim', negative: 'red' };
const STRONG = 0.6;
const MOST_LISTED = 5;

/** The label, the score, the text and its heaviest words, separated by tabs. */
export function explanationLine(text: string, { label, score, tokens }: Explanation, isColoured: boolean): string {
  const styled = (part: string, style?: Style): string => (isColoured && style ? paint(part, style) : part);
  const pieces = highlight(text, tokens);
  const heaviest = pieces
    .filter(({ strength }) => strength !== 0)
    .sort((one, other) => Math.abs(other.weight) - Math.abs(one.weight))
    .slice(0, MOST_LISTED)
    .map((piece) => `${printable(piece.text)} ${signed(piece.weight)}`);
  const words = pieces.map((piece) => styled(printable(piece.text), styleOf(piece))).join('');
  return [styled(label, LABEL_STYLES[label]), signed(score), words, styled(heaviest.join(', '), 'dim')].join('\t');
}

function styleOf({ strength }: Piece): Style | undefined {
  if (strength > 0) return strength > STRONG ? 'boldGreen' : 'green';
  if (strength < 0) return strength < -STRONG ? 'boldRed' : 'red';
  return undefined;
}

export function taggedLine(tokens: TaggedToken[]): string {
  let line = '';
  for (const { text, tag } of tokens) line += `${line && ' '}${text}/${tag}`;
  return printable(line);
}
