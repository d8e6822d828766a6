import type { Kept } from '../../src/annotate/annotate.js';
import type { Label } from '../../src/index.js';

export function keptRow(given: Partial<Omit<Kept, 'findings'>> & { findings?: object[] }): Kept {
  return { line: 2, text: '', findings: [{ label: 'positive' }], isForeign: false, ...given } as Kept;
}

/** A row whose text judges each of the things. */
export function judging(text: string, things: Record<string, Label>, strength = 0.9, group?: string): Kept {
  const findings = Object.entries(things).map(([thing, label]) => {
    const start = text.indexOf(thing);
    return { text: thing, start, end: start + thing.length, label, probabilities: { [label]: strength } };
  });
  return keptRow({ text, findings, group });
}
