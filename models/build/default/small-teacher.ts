/**
 * A second opinion, from a fine-tuned roberta-base that was shown no emoji. A record is the CRC-32 of a text, then the log
 * odds of positive and of negative as signed bytes.
 */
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

export function smallTeacherOdds(text: string): Odds | undefined {
  const offset = offsets.get(crc32(text));
  if (offset === undefined) return undefined;
  return [labels.readInt8(offset + 4) / STEPS_PER_NAT, labels.readInt8(offset + 5) / STEPS_PER_NAT];
}
