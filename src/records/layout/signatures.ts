/** Names the files that hold no text, by their first bytes. */

export const SIGNATURE_BYTES = 16;

/** Each pattern is for the bytes read as Latin-1. */
const KINDS: [string, string][] = [
  ['\x89PNG', 'a PNG picture'],
  ['\xff\xd8\xff', 'a JPEG picture'],
  ['GIF8[79]a', 'a GIF picture'],
  ['II\\*\0|MM\0\\*', 'a TIFF picture'],
  ['RIFF....(WEBP|WAVE|AVI )|\0...ftyp', 'a picture, a sound or a video'],
  ['%PDF-', 'a PDF document'],
  ['\\{\\\\rtf', 'an RTF document'],
  ['\xd0\xcf\x11\xe0', 'an old Office file (.xls, .doc), or a workbook with a password'],
  ['\x1f\x8b', 'a gzip archive'],
  ['PAR1\x15', 'a Parquet file'],
  ['SQLite format 3\0', 'an SQLite database'],
  ['BZh.1AY|\xfd7zXZ|7z\xbc\xaf|\\(\xb5/\xfd|Rar!\x1a', 'a packed archive'],
];

/** What the file is, if it is of a kind that holds no text. */
export function binaryKind(first: Uint8Array): string | undefined {
  const start = String.fromCharCode(...first.subarray(0, SIGNATURE_BYTES));
  return KINDS.find(([pattern]) => new RegExp(`^(${pattern})`, 's').test(start))?.[1];
}

export function isZip(first: Uint8Array): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(String.fromCharCode(...first.subarray(0, 4)));
}

/** What the start of a text shows it to be, if that is not rows. Cells may hold any character, so only the first line counts. */
export function foreignKind(text: string): string | undefined {
  if (/^\s*<(!doctype html|html[\s>]|\?xml )/i.test(text)) return 'an HTML or XML page';
  const controls =
    text
      .slice(0, 1024)
      .split(/[\r\n]/, 1)[0]
      .replaceAll('\u001b', '')
      .match(/[^\P{Cc}\t]/gu) ?? [];
  return controls.length >= 3 ? 'a binary file' : undefined;
}
