import type { Kept } from '../annotate/annotate.js';
import { LABELS, type Label } from '../base/labels.js';
import { Random } from '../base/random.js';
import type { Part } from '../model/result.js';
import { MESSAGES } from './units.js';

const SAMPLE_SIZE = 2000;
const STRONGEST_COUNT = 8;
/** How much of a sampled text is kept. With `SAMPLE_SIZE` it bounds the report's memory and time. */
const SAMPLED_LENGTH = 1000;
const SEED = 1;

export interface Scored {
  text: string;
  /** A mention's has its place in the text. */
  result: Part;
}

/** Keeps, in bounded memory, what a report needs of any number of messages. */
export class Digest {
  /** A uniform sample, by reservoir. */
  readonly sample: string[] = [];
  /** For each label, the distinct messages that have it with the highest probability, highest first. */
  readonly strongest = Object.fromEntries(LABELS.map((label) => [label, [] as Scored[]])) as Record<Label, Scored[]>;
  private seen = 0;
  private readonly random = new Random(SEED);

  constructor(private readonly unit = MESSAGES) {}

  add(rows: Kept[]): void {
    for (const { text, findings, isForeign } of rows) {
      if (isForeign) continue;
      for (const finding of findings) this.take(this.unit.noun === 'sentence' ? finding.text : text, finding);
    }
  }

  private take(text: string, result: Part): void {
    const place = this.seen < SAMPLE_SIZE ? this.seen : this.random.below(this.seen + 1);
    this.seen++;
    // A slice keeps its whole block in memory; a clone does not.
    if (place < SAMPLE_SIZE) this.sample[place] = structuredClone(text.slice(0, SAMPLED_LENGTH));
    this.rank(text, result);
  }

  private rank(text: string, result: Part): void {
    const ranked = this.strongest[result.label];
    const strength = (other: Part): number => other.probabilities[result.label];
    if (ranked.length === STRONGEST_COUNT && strength(result) <= strength(ranked[STRONGEST_COUNT - 1].result)) return;
    if (ranked.some((other) => wordingOf(other.text) === wordingOf(text))) return;
    ranked.push(structuredClone({ text, result }));
    ranked.sort((one, other) => strength(other.result) - strength(one.result));
    ranked.splice(STRONGEST_COUNT);
  }
}

/** What a text has in common with its retweets, and with copies that have other links, names or punctuation. */
export function wordingOf(text: string): string {
  return (
    text
      .slice(0, SAMPLED_LENGTH)
      .toLowerCase()
      .replace(/^rt\b|https?:\S+|@\w+|[\s\p{P}]/gu, '') || text
  );
}
