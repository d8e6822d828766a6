/** The teacher's opinions, as models/teacher/label.py wrote them. */
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const RECORD_BYTES = 6;
const STEPS_PER_NAT = 16;

/** The log odds of positive and of negative, against neutral. */
export type Odds = readonly [positive: number, negative: number];

const labels = readFileSync('models/teacher/labels.bin');
const offsets = new Map<number, number>();
for (let offset = 0; offset + RECORD_BYTES <= labels.length; offset += RECORD_BYTES) {
  offsets.set(labels.readUInt32LE(offset), offset);
}

export function teacherOdds(text: string): Odds | undefined {
  const offset = offsets.get(crc32(text));
  if (offset === undefined) return undefined;
  return [labels.readInt8(offset + 4) / STEPS_PER_NAT, labels.readInt8(offset + 5) / STEPS_PER_NAT];
}

export function toProbabilities([positive, negative]: Odds): number[] {
  const odds = [Math.exp(positive), 1, Math.exp(negative)];
  const total = odds[0] + odds[1] + odds[2];
  return odds.map((value) => value / total);
}

/** P(positive) - P(negative) for the word alone, or 0 if the teacher was not asked. */
export function teacherScore(word: string): number {
  const [positive, , negative] = toProbabilities(teacherOdds(word) ?? [0, 0]);
  return positive - negative;
}
