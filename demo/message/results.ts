import { LABELS } from '../../src/base/labels.js';
import type { Part, Result, TaggedToken, WeightedToken } from '../../src/index.js';
import { byId, element, withAmount } from '../dom.js';
import { percent, signed, whole } from '../format.js';
import { bar, chip, pill, toneOf } from '../widgets.js';
import type { Stage } from './pipeline.js';
import { TAG_NAMES } from './tag-names.js';

/** Tints are relative to the heaviest word, but weights that are all below this stay pale. */
const LEAST_FULL_WEIGHT = 0.1;

const NOT_ENGLISH = 'This does not look like English, so only its emoji and emoticons count.';

const progress = byId<HTMLProgressElement>('model-progress');

/** Results of an earlier text or model must not stand beside a new one. */
export function clearResults(): void {
  for (const id of ['verdict', 'probabilities', 'phrase', 'opinions', 'words', 'stages']) byId(id).replaceChildren();
  progress.hidden = true;
}

/** `share` is how much of the model has arrived, if that is known. */
export function showLoading(name: string, share?: number): void {
  const status = `Loading ${name}…`;
  // A screen reader would say it again at each change.
  if (byId('verdict').textContent !== status) byId('verdict').textContent = status;
  progress.hidden = share === undefined;
  progress.value = share ?? 0;
}

export function showVerdict({ label, score, probabilities, english }: Result): void {
  const scored = element('span', 'note', 'score ', element('span', 'score', signed(score)));
  byId('verdict').replaceChildren(element('div', `headline ${label}`, element('strong', '', label), scored));
  if (!english) byId('verdict').append(element('p', 'language', NOT_ENGLISH));
  progress.hidden = true;
  const bars = LABELS.map((name) => bar(name, percent(probabilities[name]), probabilities[name], name));
  byId('probabilities').replaceChildren(...bars);
}

export function showOpinions(opinions: Part[], moreCount: number): void {
  const items = opinions.map(({ text, label }) => element('li', '', element('bdi', '', text), pill(label)));
  if (moreCount > 0) items.push(element('li', 'note', `and ${whole(moreCount)} more`));
  if (items.length === 0) items.push(element('li', 'note', 'No particular thing is praised or blamed.'));
  byId('opinions').replaceChildren(...items);
}

export function showPhrase(phrase: string, result?: Result): void {
  const parts = result
    ? [element('q', '', phrase), pill(result.label), signed(result.score)]
    : [element('span', 'note', 'Select a phrase to see its polarity in context.')];
  byId('phrase').replaceChildren(...parts);
}

export function showWords(tokens: WeightedToken[], tagged: TaggedToken[], moreCount: number): void {
  const tags = new Map(tagged.map(({ start, tag }) => [start, TAG_NAMES[tag]]));
  const fullWeight = Math.max(LEAST_FULL_WEIGHT, ...tokens.map(({ weight }) => Math.abs(weight)));
  const chips = tokens.map(({ text, start, weight }) => {
    const word = chip(text, signed(weight), tags.get(start) ?? '…');
    word.classList.add(toneOf(weight));
    return withAmount(word, Math.abs(weight) / fullWeight);
  });
  if (moreCount > 0) chips.push(chip('…', `${whole(moreCount)} more`, 'not weighed'));
  byId('words').replaceChildren(...chips);
}

export function showStages(stages: Stage[]): void {
  const items = stages.map(({ title, note, chips }) => {
    const output = (chips.length > 0 ? chips : [['none']]).map(([text, ...notes]) => chip(text, ...notes));
    const heading = element('h3', 'caption', title);
    return element('li', '', heading, element('p', 'note', note), element('ol', 'chips', ...output));
  });
  byId('stages').replaceChildren(...items);
}
