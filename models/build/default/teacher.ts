/** The teacher's opinions, as models/teacher/label.py wrote them. */
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Odds } from '../../teacher/odds.js';

const RECORD_BYTES = 6;
const STEPS_PER_NAT = 16;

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
