/**
 * Chooses the spellings that a model keeps. One that only a few messages have may be a name or a password, and one with
 * many digits a card or an account, so by default a model holds neither.
 */
import type { Example } from '../../base/labels.js';
import { messageOf } from '../examples.js';
import { FLAG, type OptionRules } from '../option-rules.js';

export interface PrivacyOptions {
  /** Also keep spellings that fewer than three messages have, and those with over four digits, as the papers do. */
  keepRareWords?: boolean;
}

export const PRIVACY_RULES: OptionRules = { keepRareWords: FLAG };

export const LEAST_MESSAGES = 3;
export const MOST_DIGITS = 4;

/** What a model may keep. */
export interface Privacy {
  /** Repeats of a message, its segments and its phrases count as one. */
  leastMessages: number;
  mostDigits: number;
}

export function privacyOf({ keepRareWords }: PrivacyOptions = {}, leastMessages = LEAST_MESSAGES): Privacy {
  if (keepRareWords) return { leastMessages: 1, mostDigits: Number.POSITIVE_INFINITY };
  return { leastMessages: Math.min(leastMessages, LEAST_MESSAGES), mostDigits: MOST_DIGITS };
}

export function hasFewDigits(spelling: string, { mostDigits }: Privacy): boolean {
  return spelling.replace(/\P{Nd}/gu, '').length <= mostDigits;
}

/** For each example, a number that it shares with the others of its message. */
export function numberMessages(examples: readonly Pick<Example, 'text'>[]): Int32Array {
  const numbers = new Map<string, number>();
  return Int32Array.from(examples, (example, index) => {
    if (!numbers.has(messageOf(example))) numbers.set(messageOf(example), index);
    return numbers.get(messageOf(example)) as number;
  });
}

/** Counts in how many examples each id occurs, and in how many messages up to `LEAST_MESSAGES`. */
export class Frequencies {
  private readonly counts: number[] = [];
  private readonly lastExamples: number[] = [];
  /** For each id, the first messages that had it, and -1 in the other places. */
  private readonly firstMessages: number[] = [];

  /** `messages` are from `numberMessages`. */
  constructor(private readonly messages: Int32Array) {}

  /** Examples come one after another. */
  note(id: number, example: number): void {
    const { counts, lastExamples, firstMessages } = this;
    while (counts.length <= id) {
      counts.push(0);
      lastExamples.push(-1);
      for (let place = 0; place < LEAST_MESSAGES; place++) firstMessages.push(-1);
    }
    if (lastExamples[id] === example) return;
    lastExamples[id] = example;
    counts[id]++;
    const message = this.messages[example];
    for (let place = LEAST_MESSAGES * id; place < LEAST_MESSAGES * (id + 1); place++) {
      if (firstMessages[place] < 0) firstMessages[place] = message;
      if (firstMessages[place] === message) return;
    }
  }

  count(id: number): number {
    return this.counts[id];
  }

  isCommon(id: number, { leastMessages }: Privacy): boolean {
    return this.firstMessages[LEAST_MESSAGES * id + leastMessages - 1] >= 0;
  }

  /** The ids that occur in at least `minimum` examples and in enough messages, most frequent first. */
  atLeast(minimum: number, privacy: Privacy): number[] {
    const { counts } = this;
    const ids = [...counts.keys()].filter((id) => counts[id] >= minimum && this.isCommon(id, privacy));
    return ids.sort((a, b) => counts[b] - counts[a] || a - b);
  }
}

/** Of the spellings that `read` gives for each example, those that may be kept, with their numbers of examples. */
export function keptSpellings<Item extends Pick<Example, 'text'>>(
  examples: readonly Item[],
  read: (example: Item) => Iterable<string>,
  privacy: Privacy,
): Map<string, number> {
  const ids = new Map<string, number>();
  const frequencies = new Frequencies(numberMessages(examples));
  for (const [index, example] of examples.entries()) {
    for (const spelling of read(example)) {
      if (!ids.has(spelling)) ids.set(spelling, ids.size);
      frequencies.note(ids.get(spelling) as number, index);
    }
  }
  const kept = [...ids].filter(
    ([spelling, id]) => frequencies.isCommon(id, privacy) && hasFewDigits(spelling, privacy),
  );
  return new Map(kept.map(([spelling, id]) => [spelling, frequencies.count(id)]));
}
