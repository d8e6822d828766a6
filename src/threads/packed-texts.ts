/** Texts in two buffers, which move between threads with no copy. UTF-16 keeps the sender's share of the work least. */
export interface PackedTexts {
  units: Uint8Array;
  /** Where each text ends in `units`, in bytes. */
  ends: Int32Array;
}

const BYTES_PER_UNIT = 2;

export function packTexts(texts: readonly string[]): PackedTexts {
  const ends = new Int32Array(texts.length);
  let length = 0;
  for (let index = 0; index < texts.length; index++) {
    length += BYTES_PER_UNIT * texts[index].length;
    ends[index] = length;
  }
  const units = Buffer.allocUnsafeSlow(length);
  units.write(texts.join(''), 'utf16le');
  return { units, ends };
}

export function unpackTexts({ units, ends }: PackedTexts): string[] {
  const all = Buffer.from(units.buffer, units.byteOffset, units.byteLength).toString('utf16le');
  const texts: string[] = [];
  for (let index = 0, start = 0; index < ends.length; index++) {
    const end = ends[index] / BYTES_PER_UNIT;
    texts.push(all.slice(start, end));
    start = end;
  }
  return texts;
}
