/**
 * Fills the templates in templates/, a file for each kind of message. A line of three cells is a pattern: a score from
 * -2 to 2, how many sentences to make, and the text. A line of two is a slot: its name and its fillers.
 *
 *   {slot}   one of the slot's fillers, from any file
 *   [a|b]    one of these
 *   ±2       the pattern with the score 2, and again with -2 and with {slot+} and {slot-} exchanged
 */
import { readdirSync } from 'node:fs';
import type { Random } from '../../../src/base/random.js';
import { linesOf } from '../data.js';

const FOLDER = 'models/build/default/templates';
const INNERMOST_CHOICE = /\[([^[\]]*)\]/;

export interface Pattern {
  kind: string;
  score: number;
  count: number;
  text: string;
}

function mirrored({ score, text, ...pattern }: Pattern): Pattern {
  return { ...pattern, score: -score, text: text.replace(/[+-]\}/g, (sign) => (sign === '+}' ? '-}' : '+}')) };
}

export class Templates {
  readonly patterns: Pattern[] = [];
  private readonly slots = new Map<string, string>();

  /** `given` has the slots whose fillers are plain text, from corpora and word lists. */
  constructor(
    private readonly given: Record<string, readonly string[]>,
    private readonly random: Random,
  ) {
    for (const file of readdirSync(FOLDER).sort()) {
      for (const line of linesOf(`${FOLDER}/${file}`)) this.read(file.replace('.tsv', ''), line.split('\t'));
    }
  }

  fill(text: string): string {
    let chosen = text;
    while (INNERMOST_CHOICE.test(chosen)) {
      chosen = chosen.replace(INNERMOST_CHOICE, (_, choices) => this.random.pick(choices.split('|')));
    }
    return chosen.replace(/\{(.+?)\}/g, (_, slot) => {
      if (this.given[slot]?.length) return this.random.pick(this.given[slot]);
      if (!this.slots.has(slot)) throw new Error(`nothing fills {${slot}} in ${text}`);
      return this.fill(`[${this.slots.get(slot)}]`);
    });
  }

  private read(kind: string, [first, second, text]: string[]): void {
    if (text === undefined) {
      if (this.slots.has(first)) throw new Error(`the slot {${first}} is defined twice`);
      this.slots.set(first, second);
      return;
    }
    const pattern = { kind, score: Number(first.replace('±', '')), count: Number(second), text };
    this.patterns.push(pattern, ...(first.startsWith('±') ? [mirrored(pattern)] : []));
  }
}
