import { LABELS, type Label } from '../base/labels.js';
import { quoted } from '../records/faults.js';

/** What a command's findings are, in the words of its summary and its report. */
export interface Unit {
  noun: 'message' | 'sentence' | 'mention' | 'opinion';
  /** Those that a finding can have. */
  labels: readonly Label[];
  /** What is said of the rows that have none. */
  lacking: string;
  /** The word or phrase whose mentions they are. */
  target?: string;
}

export const MESSAGES: Unit = { noun: 'message', labels: LABELS, lacking: 'with no result' };
export const SENTENCES: Unit = { noun: 'sentence', labels: LABELS, lacking: 'with no sentence' };
export const OPINIONS: Unit = { noun: 'opinion', labels: ['positive', 'negative'], lacking: 'with no opinion' };

export function mentionsOf(target: string): Unit {
  return { noun: 'mention', labels: LABELS, lacking: `without ${quoted(target)}`, target };
}
