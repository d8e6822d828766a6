import type { Label } from '../src/index.js';
import { element, withAmount } from './dom.js';

/** A named bar whose length is `amount`, from 0 to 1. `tone` is a class of theme.css. */
export function bar(name: string, value: string, amount: number, tone: string): HTMLElement {
  const track = withAmount(element('span', 'track'), amount);
  return element('div', `bar ${tone}`, element('span', '', name), element('span', '', value), track);
}

/** A word, with short notes under it. */
export function chip(text: string, ...notes: string[]): HTMLElement {
  return element('li', 'chip', element('bdi', '', text), ...notes.map((note) => element('small', '', note)));
}

export function pill(label: Label): HTMLElement {
  return element('span', `pill ${label}`, label);
}

export function toneOf(score: number): Label {
  if (score === 0) return 'neutral';
  return score > 0 ? 'positive' : 'negative';
}
