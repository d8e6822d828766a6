import { countWhile } from '../base/search.js';
import type { Place } from './result.js';

export interface Replacement extends Place {
  standIn: string;
}

/** A text with some stretches replaced, and the way to it from the offsets of the original. */
export class Rewriting {
  readonly text: string;
  /** Where each stand-in ends in `text`, after any space that follows it. */
  private readonly ends: number[] = [];

  /** The replacements are in order, and do not overlap. */
  constructor(
    original: string,
    private readonly replacements: readonly Replacement[],
  ) {
    let text = '';
    let copied = 0;
    for (const { start, end, standIn } of replacements) {
      text += original.slice(copied, start) + standIn;
      this.ends.push(text.length);
      copied = end;
    }
    this.text = text + original.slice(copied);
  }

  /** Where a stretch of the original is in `text`. A replacement that it cuts counts whole. */
  placeOf({ start, end }: Place): Place {
    const { replacements, ends } = this;
    const before = countWhile(replacements.length, (index) => replacements[index].end <= start);
    const reached = countWhile(replacements.length, (index) => replacements[index].start < end);
    const moved = (offset: number, passed: number): number =>
      passed === 0 ? offset : ends[passed - 1] + Math.max(0, offset - replacements[passed - 1].end);
    const newStart = moved(Math.min(start, replacements[before]?.start ?? start), before);
    return { start: newStart, end: start === end ? newStart : moved(end, reached) };
  }
}
