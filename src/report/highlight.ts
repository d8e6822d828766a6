import type { WeightedToken } from '../model/result.js';

/** A token that weighs less than this is not worth pointing at. */
const LEAST_WEIGHT = 0.04;
/** Nor is one with less than this share of the heaviest token's weight. */
const LEAST_SHARE = 0.15;

/** A stretch of a text. `strength` runs from -1 to 1, relative to the heaviest token; 0 is not highlighted. */
export interface Piece {
  text: string;
  weight: number;
  strength: number;
}

/** Cuts a text into its weighty tokens and the stretches between them. */
export function highlight(text: string, tokens: readonly WeightedToken[]): Piece[] {
  const heaviest = tokens.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0);
  const least = Math.max(LEAST_WEIGHT, LEAST_SHARE * heaviest);
  const pieces: Piece[] = [];
  let copied = 0;
  for (const { start, end, weight } of tokens) {
    if (Math.abs(weight) <= least) continue;
    pieces.push({ text: text.slice(copied, start), weight: 0, strength: 0 });
    pieces.push({ text: text.slice(start, end), weight, strength: weight / heaviest });
    copied = end;
  }
  return [...pieces, { text: text.slice(copied), weight: 0, strength: 0 }];
}
