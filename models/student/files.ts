/** Where the steps of the student's training leave their work. docs/distillation.md lists the steps. */
import { mkdirSync, readFileSync } from 'node:fs';
import { packWords } from '../../src/text/words/word-table.js';

export const FOLDER = '.cache/student';
export const VOCABULARY_FILE = `${FOLDER}/vocabulary.json`;
mkdirSync(FOLDER, { recursive: true });

export function readVocabulary(): { parts: { pieces: Uint8Array; rows: Uint16Array }; rowCount: number } {
  const { special, rows }: { special: string[]; rows: string[][] } = JSON.parse(readFileSync(VOCABULARY_FILE, 'utf8'));
  const rowOfPiece = rows.flatMap((pieces, index) => pieces.map(() => special.length + index));
  return {
    parts: { pieces: packWords(rows.flat()), rows: Uint16Array.from(rowOfPiece) },
    rowCount: special.length + rows.length,
  };
}
