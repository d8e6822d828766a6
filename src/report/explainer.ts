import type { Annotator } from '../annotate/annotate.js';
import { classifier } from '../annotate/classifier.js';
import { writeTokenList } from '../annotate/token-list.js';
import type { Label } from '../base/labels.js';
import type { Model } from '../model/model.js';
import { CLASSIFY_FIELDS, TOKENS_FIELD } from '../records/write/results.js';
import { highlight, type Piece } from './highlight.js';
import { signed, signedWeight } from './numbers.js';
import { paint, printable, type Style } from './terminal.js';

export const EXPLAIN_FIELDS = [...CLASSIFY_FIELDS, TOKENS_FIELD];

const LABEL_STYLES: Record<Label, Style> = { positive: 'green', neutral: 'dim', negative: 'red' };
const STRONG = 0.6;
const MOST_LISTED = 5;

export function explainer(model: Model, isColoured: boolean): Annotator {
  const classify = classifier(model);
  return (texts) => ({
    probabilities: classify(texts).probabilities,
    writeTokens: (index, out, isInCell) => writeTokenList(out, model.explain(texts.at(index)).tokens, isInCell),
    display: (index) => display(texts.at(index), model, isColoured),
  });
}

/** The label, the score, the text and its heaviest words, separated by tabs. */
function display(text: string, model: Model, isColoured: boolean): string {
  const { label, score, tokens } = model.explain(text);
  const styled = (part: string, style?: Style): string => (isColoured && style ? paint(part, style) : part);
  const pieces = highlight(text, { score, tokens });
  const heaviest = pieces
    .filter(({ strength }) => strength !== 0)
    .sort((one, other) => Math.abs(other.weight) - Math.abs(one.weight))
    .slice(0, MOST_LISTED)
    .map((piece) => `${printable(piece.text)} ${signedWeight(piece.weight)}`);
  const words = pieces.map((piece) => styled(printable(piece.text), styleOf(piece))).join('');
  return [styled(label, LABEL_STYLES[label]), signed(score), words, styled(heaviest.join(', '), 'dim')].join('\t');
}

function styleOf({ strength }: Piece): Style | undefined {
  if (strength > 0) return strength > STRONG ? 'boldGreen' : 'green';
  if (strength < 0) return strength < -STRONG ? 'boldRed' : 'red';
  return undefined;
}
