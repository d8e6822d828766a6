import { bytes } from './buffers.js';

/** How many UTF-16 code units each byte of UTF-8 adds: a character counts at its first byte. */
const UNITS = new Uint8Array(256).fill(1).fill(0, 0x80, 0xc0).fill(2, 0xf0);

/**
 * Leads from decoded bytes back to the string that they came from. Most callers never ask, so decoding only notes the
 * characters that were written with more code units than they have now, and the map is made at the first question.
 */
export class Origins {
  private readonly places: number[] = [];
  private readonly extraUnits: number[] = [];
  /** By the place where they stood, how many code units of tags are gone. */
  private readonly skipped = new Map<number, number>();
  private count = 0;
  private indices = new Int32Array(0);
  private isMapped = false;

  clear(): void {
    if (this.skipped.size > 0) this.skipped.clear();
    this.count = 0;
    this.isMapped = false;
  }

  /** The character at byte `place`, or what follows it, took `extraUnits` more in the string. Places come in order. */
  note(place: number, extraUnits: number): void {
    this.places[this.count] = place;
    this.extraUnits[this.count++] = extraUnits;
  }

  /** A mark at `position` is joined to the character at `place`, which then takes in any tag between them. */
  join(place: number, position: number, units: number): void {
    this.note(place, units);
    this.skipped.delete(position);
  }

  /** The bytes from `start` up to `end` are dropped, and `kept` ASCII ones are written at `place` in their stead. */
  skip(place: number, start: number, end: number, kept: number): void {
    let units = -kept;
    for (let position = start; position < end; position++) units += UNITS[bytes[position]];
    this.note(place + kept - 1, units);
    if (kept === 0) this.skipped.set(place, (this.skipped.get(place) ?? 0) + units);
  }

  /** Like `startOf`, for the end of what lies before `position`: a tag that stood there is not part of it. */
  endOf(position: number, length: number): number {
    return this.startOf(position, length) - (this.skipped.size > 0 ? (this.skipped.get(position) ?? 0) : 0);
  }

  /** The index in the string of the character that starts at byte `position`, or of the end, of `length` bytes. */
  startOf(position: number, length: number): number {
    if (!this.isMapped) this.map(length);
    return this.indices[position];
  }

  private map(length: number): void {
    if (this.indices.length <= length) this.indices = new Int32Array(2 * length + 1);
    const { indices, count } = this;
    let position = 0;
    let index = 0;
    for (let noted = 0; noted <= count; noted++) {
      for (const last = noted < count ? this.places[noted] : length; position <= last; position++) {
        indices[position] = index;
        index += UNITS[bytes[position]];
      }
      if (noted < count) index += this.extraUnits[noted];
    }
    this.isMapped = true;
  }
}
