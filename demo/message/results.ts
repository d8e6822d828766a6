import { LABELS } from '../../src/base/labels.js';
import type { Result, TaggedToken, WeightedToken } from '../../src/index.js';
import { byId, element, withAmount } from '../dom.js';
import { percent, signed, whole } from '../format.js';
import { bar, chip, pill, toneOf } from '../widgets.js';
import { TAG_NAMES } from './tag-names.js';

/** Tints are relative to the heaviest word, but weights that are all below this stay pale. */
const LEAST_FULL_WEIGHT = 0.1;

/** Results of an earlier text or model must not stand beside a new one. */
export function clearResults(): void {
  for (const id of ['verdict', 'probabilities', 'phrase', 'words', 'stages']) byId(id).replaceChildren();
}

export function showVerdict({ label, score, probabilities }: Result): void {
  const scored = element('span', 'note', 'score ', element('span', 'score', signed(score)));
  byId('verdict').replaceChildren(element('div', `headline ${label}`, element('strong', '', label), scored));
  const bars = LABELS.map((name) => bar(name, percent(probabilities[name]), probabilities[name], name));
  byId('probabilities').replaceChildren(...bars);
}

export function showPhrase(phrase: string, result?: Result): void {
  const parts = result
    ? [element('q', '', phrase), pill(result.label), signed(result.score)]
    : [element('span', 'note', 'Select a phrase to see its polarity in context.')];
  byId('phrase').replaceChildren(...parts);
}

export function showWords(tokens: WeightedToken[], most: number, tagged: TaggedToken[]): void {
  const drawn = tokens.slice(0, most);
  const tags = new Map(tagged.map(({ start, tag }) => [start, TAG_NAMES[tag]]));
  const fullWeight = Math.max(LEAST_FULL_WEIGHT, ...drawn.map(({ weight }) => Math.abs(weight)));
  const chips = drawn.map(({ text, start, weight }) => {
    const word = chip(text, signed(weight), tags.get(start) ?? '…');
    word.classList.add(toneOf(weight));
    return withAmount(word, Math.abs(weight) / fullWeight);
  });
  if (tokens.length > most) chips.push(chip('…', `${whole(tokens.length - most)} more`));
  byId('words').replaceChildren(...chips);
}
